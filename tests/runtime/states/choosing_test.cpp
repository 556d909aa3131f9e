#include "tests/runtime/states/characters.h"

using namespace fliptween;
using namespace fliptween::test;

class ChoosingTest : public QObject {
    Q_OBJECT

    static Scene combo()
    {
        return fighter(R"({'name': 'stab', 'on': 'attack', 'from': ['slash'], 'after': 'combo'},
            {'name': 'slash', 'on': 'attack', 'from': ['idle', 'run']},
            {'name': 'run', 'when': 'abs(v) > 5', 'stay': 'abs(v) > 3'}, {'name': 'idle'})");
    }

private Q_SLOTS:
    void startsInTheFirstStateThatQualifies()
    {
        Player player(combo());
        QCOMPARE(qText(player.state("body")), "idle");
        QCOMPARE(xOf(player), 100);
        player.setInput("v", -6);
        QCOMPARE(storyOf(player, 0.1), "+run lifts");
        COMPARE_NEAR(xOf(player), 300.1, 1e-9);
    }

    void staysByTheLooserCondition()
    {
        Player player(combo());
        QString states;
        for (const double speed : {4, 6, 4, 3, 4}) {
            player.setInputByIndex(player.scene().inputIndex("v"), speed);
            player.advance(0.01);
            states += qText(player.stateByIndex(player.scene().machineIndex("body"))) + ' ';
        }
        QCOMPARE(states, "idle run run idle idle ");
    }

    void aHoldEndsInsideAStep()
    {
        Player player(combo());
        player.advance(0);
        player.fire("attack");
        QCOMPARE(player.input("attack"), 1);
        QCOMPARE(storyOf(player, 1), "-idle +slash swings combo -slash +idle");
        QCOMPARE(player.input("attack"), 0);
        COMPARE_NEAR(xOf(player), 100.6, 1e-9);
    }

    void aTriggerIsPendingToTheEndOfItsTime_data()
    {
        QTest::addColumn<double>("pressed");
        QTest::addColumn<double>("x");
        // The event is at 0.25 s, and the trigger waits for 0.15 s.
        QTest::newRow("too early") << 0.099 << 400.3;
        QTest::newRow("just in time") << 0.1 << 500.05;
        QTest::newRow("after the event") << 0.28 << 500.02;
    }

    void aTriggerIsPendingToTheEndOfItsTime()
    {
        QFETCH(const double, pressed);
        QFETCH(const double, x);
        Player player(combo());
        player.fire("attack");
        player.advance(pressed);
        player.fire("attack");
        player.advance(0.3 - pressed);
        COMPARE_NEAR(xOf(player), x, 1e-9);
    }

    void onlyItsTriggerEntersAStateAnew()
    {
        Player player(fighter("{'name': 'stab', 'on': 'hit'}, {'name': 'walk', 'when': 'v > 0'}, {'name': 'idle'}"));
        player.fire("hit");
        player.advance(0.2);
        player.fire("hit");
        player.setInput("v", 1);
        QCOMPARE(storyOf(player, 0.4), "-stab +stab -stab +walk");
        player.setInput("v", 2);
        QCOMPARE(storyOf(player, 0.1), "");
        COMPARE_NEAR(xOf(player), 200.2, 1e-9);
    }

    void aHoldKeepsOutLowerStatesOnly()
    {
        Player player(fighter(R"({'name': 'walk', 'when': 'on'}, {'name': 'slash', 'on': 'hit', 'hold': 'combo'},
                                 {'name': 'stab', 'when': 'v'}, {'name': 'idle'})"));
        player.fire("hit");
        player.setInput("v", 1);
        QCOMPARE(storyOf(player, 0.3), "+slash swings combo -slash +stab");
        player.fire("hit");
        player.advance(0.1);
        player.setInput("on", 7);
        QCOMPARE(player.input("on"), 1);
        QCOMPARE(storyOf(player, 0.1), "-slash +walk");
    }

    void statesThatArePassedThroughNeitherShowNorFire()
    {
        Player player(fighter(R"({'name': 'stab', 'from': ['slash'], 'hold': 'end'},
                                 {'name': 'slash', 'on': 'hit', 'hold': null}, {'name': 'run', 'when': 'v', 'stay': false},
                                 {'name': 'idle'})"));
        player.advance(0.25);
        player.setInput("v", 1);
        QCOMPARE(storyOf(player, 0.25), "");
        COMPARE_NEAR(xOf(player), 100.5, 1e-9);
        player.fire("hit");
        QCOMPARE(storyOf(player, 0.1), "-idle +stab");
    }

    void aLoopThatIsHeldForOnePassDoesNotStartAnother()
    {
        Player player(fighter("{'name': 'run', 'on': 'hit', 'stay': 'on'}, {'name': 'idle'}"));
        player.fire("hit");
        QCOMPARE(storyOf(player, 0.6), "+run lifts runs -run +idle");
        player.fire("hit");
        player.setInput("on", 1);
        QCOMPARE(storyOf(player, 0.6), "-idle +run lifts runs lifts");
    }

    void noStateIsEnteredTwiceAtOneInstant()
    {
        Player player(fighter("{'name': 'slash', 'when': 'on', 'stay': false, 'hold': 'swings'}, {'name': 'idle'}"));
        player.setInput("on", 1);
        QCOMPARE(storyOf(player, 0.25), "+slash swings -slash +idle");
        COMPARE_NEAR(xOf(player), 100.25, 1e-9);
    }

    void aHoldThatStartsInMidCycleEnds()
    {
        Player player(fighter(
            R"({'name': 'run', 'on': 'hit', 'sync': 's'}, {'name': 'slash', 'on': 'attack', 'hold': 'combo', 'sync': 's'},
                                 {'name': 'walk', 'sync': 's'})"));
        player.advance(0.75);
        player.fire("hit");
        QCOMPARE(storyOf(player, 0.5), "-walk +run lifts runs -run +walk");
        // Its event is behind it, so the end of its animation lets it go.
        player.fire("attack");
        QCOMPARE(storyOf(player, 0.2), "-walk +slash -slash +walk");
        COMPARE_NEAR(xOf(player), 200.1, 1e-9);
    }

    void eachMachineUsesATriggerUpForItself()
    {
        Player player(
            sceneOf(fighterWith(R"({'name': 'a', 'states': [{'name': 'stab', 'on': 'attack'}, {'name': 'idle'}]},
            {'name': 'b', 'states': [{'name': 'sway', 'on': 'attack', 'when': 'on'}, {'name': 'none', 'play': null}]})"),
                    2));
        player.fire("attack");
        QCOMPARE(storyOf(player, 0.1), "+stab +none");
        player.setInput("on", 1);
        QCOMPARE(storyOf(player, 0.01), "-none +sway");
        QCOMPARE(qText(player.stateEvents().back().machine), "b");
    }

    void formulasHaveComparisonsAndLogic_data()
    {
        QTest::addColumn<QString>("formula");
        QTest::addColumn<double>("value");
        // With v = 2 and w = 0.
        for (const auto &[formula, value] :
             std::initializer_list<std::pair<const char *, double>>{{"v + 1 > 2", 1},
                                                                    {"v < 2", 0},
                                                                    {"v <= 2", 1},
                                                                    {"v >= 3", 0},
                                                                    {"v == 2", 1},
                                                                    {"v != 2", 0},
                                                                    {"!w + 1", 2},
                                                                    {"!!v", 1},
                                                                    {"v || w && w", 1},
                                                                    {"(v || w) && w", 0},
                                                                    {"1 < v == 1", 1},
                                                                    {"w == 0 && v", 1},
                                                                    {"true + true + false", 2},
                                                                    {"max(v > 1, 0.5) * 3", 3},
                                                                    {"v / w", 0},
                                                                    {"-v", 0},
                                                                    {"height / 90", 2}})
            QTest::newRow(formula) << formula << value;
    }

    void formulasHaveComparisonsAndLogic()
    {
        QFETCH(const QString, formula);
        QFETCH(const double, value);
        Player player(fighter("{'name': 'idle', 'speed': '" + formula.toStdString() + "'}"));
        player.setInput("v", 2);
        player.advance(0.1);
        COMPARE_NEAR(xOf(player), 100 + 0.1 * value, 1e-9);
    }

    void aPausedPlayerDoesNotChoose()
    {
        Player player(combo());
        player.advance(0);
        player.pause();
        player.fire("attack");
        QCOMPARE(storyOf(player, 5), "");
        player.resume();
        QCOMPARE(storyOf(player, 0), "-idle +slash");
    }

    void badCallsChangeNothing()
    {
        Player player(combo());
        player.advance(0.25);
        VERIFY_MENTIONS(errorOf([&] { player.advance(-0.1); }), "must not be negative");
        VERIFY_MENTIONS(errorOf([&] { player.setInput("nope", 1); }), "no input named \"nope\"");
        VERIFY_MENTIONS(errorOf([&] { player.setInput("attack", 1); }), "is a trigger");
        VERIFY_MENTIONS(errorOf([&] { player.fire("v"); }), "is not a trigger");
        VERIFY_MENTIONS(errorOf([&] { player.setInput("v", NAN); }), "finite");
        VERIFY_MENTIONS(errorOf([&] { player.fireByIndex(InputIndex{5}); }), "index 5");
        VERIFY_MENTIONS(errorOf([&] { return player.state("legs"); }), "no machine named");
        QCOMPARE(storyOf(player, 0), "");
        COMPARE_NEAR(xOf(player), 100.25, 1e-9);
    }

    void aStepOfTooManyChoicesIsCutShort()
    {
        Player player(fighter(R"({'name': 'a', 'play': 'stab', 'from': ['idle'], 'after': 'walks', 'hold': 'end'},
                                 {'name': 'idle', 'play': 'walk'})"));
        player.advance(1e3);
        QVERIFY(!player.missedEvents());
        player.advance(1e9);
        QVERIFY(player.missedEvents());
        QCOMPARE(player.stateEvents().size(), 2 * Player::maxChoicesPerStep);
    }
};

FLIPTWEEN_SUITE(ChoosingTest)
#include "choosing_test.moc"
