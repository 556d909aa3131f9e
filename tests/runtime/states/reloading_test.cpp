#include "tests/runtime/states/characters.h"

using namespace fliptween;
using namespace fliptween::test;

class ReloadingTest : public QObject {
    Q_OBJECT

    static Scene walker(const std::string &animations, const std::string &rest)
    {
        return sceneOf("'nodes': [{'name': 'n'}], 'animations': [" + animations + "]" + rest, 2);
    }

private Q_SLOTS:
    void keepsStatesTimesAndInputsByName()
    {
        Player player(fighter(R"({'name': 'stab', 'on': 'attack', 'from': ['slash'], 'after': 'combo'},
                                 {'name': 'slash', 'on': 'hit'}, {'name': 'idle'})",
                              "'facing': {'x': 'v'},"));
        player.setInput("v", -3);
        player.fire("hit");
        player.advance(0.2);
        player.fire("attack");
        // Every index differs, and the slash is longer, with another curve.
        player.setScene(walker(clockAnimation("slash", 900, 0.8, "'events': [{'time': 0.3, 'name': 'combo'}],") + ", "
                                   + clockAnimation("stab", 700, 1),
                               R"(,
            'inputs': [{'name': 'attack', 'trigger': 0.15}, {'name': 'new', 'value': 5}, {'name': 'v', 'value': 0}],
            'machines': [{'name': 'first', 'facing': {'x': 'v'}, 'states': [{'name': 'none', 'play': null}]}, {'name': 'body', 'states': [
                {'name': 'never', 'play': null, 'when': 'false'}, {'name': 'stab', 'on': 'attack', 'from': ['slash'], 'after': 'combo'},
                {'name': 'slash', 'when': 'false', 'hold': 'end'}, {'name': 'idle', 'play': null}]}])"));
        QCOMPARE(qText(player.state("body")), "slash");
        COMPARE_NEAR(xOf(player), 900.2, 1e-9);
        QCOMPARE(player.input("v"), -3);
        QCOMPARE(player.input("new"), 5);
        QCOMPARE(storyOf(player, 0.15), "+none combo -slash +stab");
        COMPARE_NEAR(player.pose().node("n").world.e, -700.05, 1e-9);
    }

    void changedConditionsApplyAtOnce()
    {
        Player player(fighter("{'name': 'run', 'when': 'v > 5'}, {'name': 'idle'}"));
        player.setInput("v", 3);
        player.advance(0.1);
        player.setScene(fighter("{'name': 'run', 'when': 'v > 2'}, {'name': 'idle'}"));
        QCOMPARE(storyOf(player, 0), "-idle +run");
        Player later(fighter("{'name': 'run', 'when': 'v > 2', 'play': 'walk'}, {'name': 'idle'}"));
        later.restore(player.save());
        later.advance(0.1);
        COMPARE_NEAR(xOf(later), 200.1, 1e-9);
    }

    void aHeldStateThatLosesItsDirectionTakesAnother()
    {
        Player player(fighter("{'name': 'a', 'on': 'hit', 'play': {'e': 'stab'}}, {'name': 'idle'}"));
        player.fire("hit");
        player.advance(0.1);
        player.setScene(fighter("{'name': 'a', 'on': 'hit', 'play': {'n': 'stab'}}, {'name': 'idle'}"));
        player.advance(0.1);
        COMPARE_NEAR(xOf(player), 500.2, 1e-9);
    }

    void aMachineWhoseStateIsGoneStartsAfresh()
    {
        Player player(fighter("{'name': 'run', 'when': 'v'}, {'name': 'idle'}", "'facing': {'x': 'w'},"));
        for (const double way : {-1, 0}) {
            player.setInput("w", way);
            player.setInput("v", 1);
            player.advance(0.1);
        }
        player.setScene(fighter("{'name': 'walk', 'when': 'v'}, {'name': 'idle'}", "'facing': {'x': 'w'},"));
        QCOMPARE(storyOf(player, 0.1), "+walk");
        QVERIFY(player.isMirrored());
    }

    void keepsTheGamesPlaysAndTheirIds()
    {
        Player player(walker(clockAnimation("a", 100, 1, "'events': [{'time': 0.1, 'name': 'tick'}],") + ", "
                                 + clockAnimation("b", 200, 1),
                             ""));
        const PlayId a = player.play("a");
        const PlayId b = player.layer("b");
        player.setSpeed(2);
        const std::span<const Event> events = player.advance(0.2);
        player.setScene(walker(clockAnimation("c", 0, 1) + ", " + clockAnimation("b", 300, 1), ""));
        QCOMPARE(eventsText(events), "tick"); // The first scene has no other owner.
        QCOMPARE(qText(player.animation(b)), "b");
        COMPARE_NEAR(player.time(b), 0.4, 1e-9);
        QCOMPARE(qText(player.animation(a)), "");
        const std::span<const Event> later = player.advance(0.1);
        QCOMPARE(later.size(), 1U);
        QVERIFY((later[0] == Event{EventKind::Interrupted, {}, {}, {}, a}));
        COMPARE_NEAR(xOf(player), 300.6, 1e-9);
        QVERIFY(player.play("c") > b);
    }

    void keepsSkinsAndChases()
    {
        const auto sceneWith = [](const std::string &skins, const std::string &chase) {
            return sceneOf(lettersSheet() + "'skins': [" + skins
                               + "], 'nodes': [{'name': 'n', 'frame': 'A', 'chase': " + chase + "}]",
                           2);
        };
        Player player(sceneWith("{'name': 'red', 'frames': {'A': 'B'}}, {'name': 'blue', 'frames': {'A': 'C'}}",
                                "{'tween': {'duration': 1}}"));
        player.setSkin("red");
        player.setSkin("blue");
        player.moveTo("n", {100, 0});
        player.advance(0.25);
        player.setScene(
            sceneWith("{'name': 'other', 'frames': {}}, {'name': 'red', 'frames': {'A': 'D'}}", "{'smooth': 2}"));
        QCOMPARE(qText(player.pose().node("n").frame), "D");
        COMPARE_NEAR(xOf(player), 25, 1e-9);
        player.advance(1);
        COMPARE_NEAR(xOf(player), 100 - 75 * std::exp(-2), 1e-9);
        QCOMPARE(stepText(player, 9), "arrived:n");
    }

    void damagedTextChangesNothing()
    {
        Player player(fighter("{'name': 'run', 'when': 'v'}, {'name': 'idle'}"));
        player.advance(0.25);
        const QString saved = qText(player.save());
        player.setInput("v", 1);
        player.advance(0.1);
        const auto errorFor = [&](const QString &text) { return errorOf([&] { player.restore(text.toStdString()); }); };
        VERIFY_MENTIONS(errorFor(saved.left(40)), "line 1");
        VERIFY_MENTIONS(errorFor("{}"), "Player::save");
        VERIFY_MENTIONS(errorFor(QString(saved).replace("\"point\": 0", "\"point\": 8")), "machines[0].point");
        VERIFY_MENTIONS(errorFor(QString(saved).replace("\"phase\"", "\"phrase\"")), "unknown key");
        COMPARE_NEAR(xOf(player), 300.1, 1e-9);
        QCOMPARE(errorFor(saved), "");
        COMPARE_NEAR(xOf(player), 100.25, 1e-9);
    }
};

FLIPTWEEN_SUITE(ReloadingTest)
#include "reloading_test.moc"
