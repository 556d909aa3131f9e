#include "tests/runtime/heap.h"
#include "tests/runtime/scenes.h"
#include "tests/support/dice.h"

#include <fliptween/draw_list.h>

#include <thread>

using namespace fliptween;
using namespace fliptween::test;

namespace {

/// Round numbers, so that events, ends and steps often fall on one instant.
double twentieths(Dice &dice, std::size_t limit)
{
    return static_cast<double>(dice.below(limit)) / 20;
}

/// Makes one call that a game might.
void callAtRandom(Player &player, const Scene &scene, Dice &dice, std::vector<PlayId> &plays)
{
    const std::string &animation = scene.animations()[dice.below(scene.animations().size())];
    PlayOptions options{.weight = 0.25 + twentieths(dice, 30),
                        .speed = std::array{1.0, 1.0, 2.0, 0.5, -1.0}.at(dice.below(5))};
    if (dice.below(2) == 0)
        options.fade = twentieths(dice, 12);
    const PlayId some =
        plays.empty() ? PlayId::None : plays[plays.size() - 1 - dice.below(std::min<std::size_t>(plays.size(), 3))];
    const double amount = twentieths(dice, 20);
    switch (dice.below(11)) {
    case 0: plays.push_back(player.blend(animation, options)); break;
    case 1: plays.push_back(player.layer(animation, options)); break;
    case 2: player.stop(some, amount); break;
    case 3: player.setWeight(some, options.weight, amount); break;
    case 4: player.seek(some, amount); break;
    case 5: player.setSpeed(options.speed); break;
    case 6: player.moveTo("hero", {100 * amount, 10 * options.speed}); break;
    case 7: player.moveTo("moth", {-50 * amount, 20}); break;
    default: plays.push_back(player.play(animation, options));
    }
}

/// Advances by `seconds` in steps that `dice` picks.
std::vector<Event> advanceInPieces(Player &player, double seconds, Dice &dice)
{
    std::vector<Event> events;
    while (seconds > 1e-12) {
        const double step =
            std::min(seconds, std::array{0.0, 1.0 / 144, 1.0 / 60, 0.05, 0.1, 0.0371, 0.4}.at(dice.below(7)));
        for (const Event &event : player.advance(step))
            events.push_back(event);
        seconds -= step;
    }
    return events;
}

void comparePoses(const Pose &actual, const Pose &expected)
{
    for (const std::string &name : expected.scene().nodes()) {
        for (std::size_t copy = 0; copy < expected.scene().copyCount(name); ++copy) {
            const NodePose &a = actual.node(name, copy);
            const NodePose &b = expected.node(name, copy);
            for (const auto number :
                 {&NodePose::x, &NodePose::y, &NodePose::rotation, &NodePose::scaleX, &NodePose::scaleY})
                COMPARE_NEAR(a.*number, b.*number, 1e-5);
            COMPARE_NEAR(a.tint.red, b.tint.red, 1e-5);
            QCOMPARE(qText(a.frame), qText(b.frame));
            QCOMPARE(a.visible, b.visible);
        }
    }
}

/// The sum of everything drawn in ten seconds of play.
double drawnSum(const Scene &scene)
{
    Player player(scene);
    DrawList list;
    double sum = 0;
    for (std::size_t frame = 0; frame < 600; ++frame) {
        if (frame % 50 == 0)
            player.play(scene.animations()[frame / 50 % scene.animations().size()]);
        player.advance(1.0 / 60);
        list.build(player.pose());
        for (const DrawItem &item : list.items())
            sum += item.transform.a + item.transform.e + item.transform.f + scene.curve("climb")(item.transform.b);
    }
    return sum;
}

} // namespace

class SteppingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anySplitOfTimeGivesTheSamePoseAndEvents()
    {
        const Scene scene = Scene::parse(everythingText());
        for (unsigned seed = 0; seed < 300; ++seed) {
            Player whole(scene);
            Player split(scene);
            Dice wholeCalls(seed);
            Dice splitCalls(seed);
            Dice steps(~seed);
            std::vector<PlayId> wholePlays;
            std::vector<PlayId> splitPlays;
            for (int call = 0; call < 12; ++call) {
                callAtRandom(whole, scene, wholeCalls, wholePlays);
                callAtRandom(split, scene, splitCalls, splitPlays);
                const double seconds = 0.05 + twentieths(steps, call % 3 == 0 ? 40 : 6);
                const auto expected = whole.advance(seconds);
                const std::vector<Event> events = advanceInPieces(split, seconds, steps);
                const QString where = QString("seed %1, call %2: ").arg(seed).arg(call);
                QCOMPARE(where + eventsText(events), where + eventsText(expected));
                QVERIFY2(std::ranges::equal(events, expected), qPrintable(where));
                comparePoses(split.pose(), whole.pose());
                QVERIFY2(!QTest::currentTestFailed(), qPrintable(where));
            }
        }
    }

    void aLonePlayShowsWhatSamplingDoes()
    {
        const Scene scene = Scene::parse(everythingText());
        Pose pose(scene);
        Dice steps(1);
        for (const char *animation : {"idle", "run"}) {
            Player player(scene);
            player.play(animation);
            for (int i = 1; i <= 200; ++i) {
                advanceInPieces(player, 0.35, steps);
                pose.sample(animation, i * 0.35);
                comparePoses(player.pose(), pose);
            }
        }
    }

    void everyPlayEndsExactlyOnce()
    {
        const Scene scene = Scene::parse(everythingText());
        for (unsigned seed = 0; seed < 200; ++seed) {
            Player player(scene);
            Dice dice(seed);
            std::vector<PlayId> plays;
            std::map<PlayId, int> ends;
            const auto step = [&](double seconds) {
                for (const Event &event : player.advance(seconds)) {
                    if (event.kind != EventKind::Arrived)
                        ends[event.play] += event.kind == EventKind::Named ? 0 : 1;
                }
            };
            for (int call = 0; call < 30; ++call) {
                callAtRandom(player, scene, dice, plays);
                step(twentieths(dice, 10));
            }
            plays.push_back(player.play("idle")); // Interrupts those that the player started itself.
            for (const PlayId play : plays) {
                ends.try_emplace(play, 0);
                player.stop(play);
            }
            step(0);
            for (const auto &entry : ends)
                QVERIFY2(entry.second == 1, qPrintable(QString("seed %1").arg(seed)));
        }
    }

    void aFrameAllocatesNothing()
    {
        const Scene scene = Scene::parse(everythingText());
        const std::size_t beforeSetUp = allocationCount();
        Player player(scene);
        Pose pose(scene);
        DrawList list;
        list.build(pose);
        player.moveTo("hero", {1, 1});
        player.moveTo("moth", {1, 1});
        const std::size_t before = allocationCount();
        QVERIFY(before > beforeSetUp);
        for (int frame = 0; frame < 2000; ++frame) {
            if (frame % 100 == 0)
                player.moveTo("hero", {frame * 0.1, 0});
            if (frame % 70 == 0)
                player.play("land");
            if (frame % 45 == 0)
                player.layer("cheer");
            player.moveTo("moth", {frame * 1.0, 0});
            player.advance(1.0 / 60);
            list.build(player.pose());
            pose.sample("run", scene.curve("wind")(frame));
        }
        QCOMPARE(allocationCount() - before, 0U);
    }

    void crowdsAllocateNothing()
    {
        const Scene scene = sceneOf(R"('curves': [{'name': 'c', 'after': 'loop', 'keys': [
                {'time': 0, 'value': 0, 'out': [0.9, 1]}, {'time': 1, 'value': 9}]}],
            'nodes': [{'name': 'n', 'copies': {'count': 600, 'phase': 2}}],
            'animations': [{'name': 'a', 'duration': 2, 'loop': 'loop', 'tracks': [
                {'node': 'n', 'property': 'x', 'curve': 'c'},
                {'node': 'n', 'property': 'rotation', 'curve': {'wave': {'shape': 'sine'}}}]}])");
        Player player(scene);
        std::vector<double> numbers(600, 0.25);
        const std::size_t before = allocationCount();
        for (int frame = 0; frame < 5; ++frame) {
            player.play("a", {.fade = 1});
            player.advance(0.1);
            player.pose();
            scene.curve("c").sample(numbers, numbers);
        }
        QCOMPARE(allocationCount() - before, 0U);
    }

    void aPlayerIsSmallAndGivesBackWhatAHugeStepTook()
    {
        std::string events;
        for (int i = 0; i < 600; ++i)
            events += (i > 0 ? ", {'time': " : "{'time': ") + std::to_string(i) + "e-2, 'name': 'e'}";
        const Scene scene =
            sceneOf("'nodes': [{'name': 'n'}], 'animations': [{'name': 'a', 'duration': 6, 'loop': 'loop', 'events': ["
                    + events + "]}]");
        const std::ptrdiff_t before = bytesHeld();
        Player player(scene);
        player.play("a");
        QVERIFY(bytesHeld() - before < 8000);
        QCOMPARE(player.advance(1200).size(), 120'001U);
        QVERIFY(bytesHeld() - before > 1'000'000);
        QCOMPARE(player.advance(0.015).size(), 1U);
        QVERIFY(bytesHeld() - before < 8000);
    }

    void theTiniestSpeedStillFinishes()
    {
        for (const double speed : {-1e-300, -std::numeric_limits<double>::denorm_min()}) {
            Player player(sceneOf("'animations': [{'name': 'a', 'duration': 1}]"));
            player.setSpeed(player.play("a"), speed);
            QCOMPARE(stepText(player, 0.1), "finished:a");
        }
    }

    void aNegativeStepOfAReversedPlayerRunsForwards()
    {
        Player player(sceneOf(
            "'animations': [{'name': 'a', 'duration': 1, 'next': 'b'}, {'name': 'b', 'duration': 1, 'next': 'a'}]"));
        player.play("a");
        player.reverse();
        QCOMPARE(stepText(player, -1.1), "finished:a");
        QCOMPARE(qText(player.animation(player.current())), "b");
        COMPARE_NEAR(player.time(player.current()), 0.1, 1e-12);
    }

    void threadsShareAScene()
    {
        const Scene scene = Scene::parse(everythingText());
        std::array<double, 4> sums{};
        std::vector<std::thread> threads;
        threads.reserve(sums.size());
        for (double &sum : sums)
            threads.emplace_back([&scene, &sum] { sum = drawnSum(scene); });
        for (std::thread &thread : threads)
            thread.join();
        const double alone = drawnSum(scene);
        QVERIFY(alone != 0);
        for (const double sum : sums)
            QVERIFY(sum == alone);
    }
};

FLIPTWEEN_SUITE(SteppingTest)
#include "stepping_test.moc"
