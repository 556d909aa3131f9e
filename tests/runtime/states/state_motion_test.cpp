#include "tests/runtime/states/characters.h"

using namespace fliptween;
using namespace fliptween::test;

class StateMotionTest : public QObject {
    Q_OBJECT

    /// "low" holds the frame A, x = 4 and y = 2; "high" the frame B and y = 10. Each fires its name.
    static Scene layered(const std::string &machines)
    {
        return sceneOf(lettersSheet() + R"('nodes': [{'name': 'n', 'y': 1}], 'animations': [
            {'name': 'low', 'duration': 1, 'loop': 'loop', 'events': [{'time': 0.5, 'name': 'low'}], 'tracks': [
             {'node': 'n', 'property': 'frame', 'curve': {'keys': [{'time': 0, 'value': 'A'}]}},
             {'node': 'n', 'property': 'x', 'curve': {'formula': '4'}}, {'node': 'n', 'property': 'y', 'curve': {'formula': '2'}}]},
            {'name': 'high', 'duration': 1, 'loop': 'loop', 'events': [{'time': 0.5, 'name': 'high'}], 'tracks': [
             {'node': 'n', 'property': 'frame', 'curve': {'keys': [{'time': 0, 'value': 'B'}]}},
             {'node': 'n', 'property': 'y', 'curve': {'formula': '10'}}]}],
            'inputs': [{'name': 'v', 'value': 0}], 'machines': [)"
                           + machines + "]",
                       2);
    }

private Q_SLOTS:
    void ofEquallyFaintStatesTheOldestIsDropped()
    {
        std::string states = "{'name': 'marked', 'play': 'walk', 'when': 'v == 1', 'fade': 1}";
        for (int i = 2; i <= 8; ++i)
            states += QString(", {'name': 's%1', 'play': 'idle', 'when': 'v == %1', 'fade': 1}").arg(i).toStdString();
        Player player(fighter(states + ", {'name': 'idle'}"));
        // The first two end up with the weights a (1 - b) and b, of which the second is less by a rounding error.
        constexpr double b = 0.01;
        int state = 0;
        for (const double seconds : {0.01, b / (1 - b) + 1e-13, b, 0.02, 0.02, 0.02, 0.02, 0.02, 0.0}) {
            player.setInput("v", state++);
            player.advance(seconds);
        }
        // Each idle gives 100 and its time, which is at most 0.131. The walk would add 0.9.
        COMPARE_NEAR(xOf(player), 100.066, 0.066);
    }

    void numbersFadeAndFramesSwitchAtOnce()
    {
        Player player(layered(
            "{'name': 'm', 'states': [{'name': 'high', 'when': 'v', 'fade': 0.4}, {'name': 'low', 'fade': 0.2}]}"));
        player.advance(0.45);
        player.setInput("v", 1);
        player.advance(0);
        QCOMPARE(qText(player.pose().node("n").frame), "B");
        QCOMPARE(storyOf(player, 0.1), "");
        COMPARE_POINT(player.pose().node("n"), 3, 4);
        // Turning back goes on from the pose of that moment.
        player.setInput("v", 0);
        player.advance(0.1);
        COMPARE_POINT(player.pose().node("n"), 3.5, 3);
    }

    void aStormOfChangesKeepsTheWeightsWhole()
    {
        Player player(layered("{'name': 'm', 'states': [{'name': 'a', 'play': 'low', 'when': 'v', 'fade': 1}, {'name': "
                              "'low', 'fade': 1}]}"));
        for (int i = 0; i < 50; ++i) {
            player.setInput("v", i % 2);
            player.advance(0.1);
            COMPARE_POINT(player.pose().node("n"), 4, 2);
        }
    }

    void aBlendSharesOnePhase()
    {
        Player player(fighter("{'name': 'move', 'play': {'by': 'v', 'at': [[10, 'walk'], [30, 'run']]}}"));
        player.setInput("v", 15);
        // A pass takes 0.75 × 1 + 0.25 × 0.5 seconds.
        QCOMPARE(storyOf(player, 0.875 * 0.6), "+move walks");
        COMPARE_NEAR(xOf(player), 0.75 * 200.6 + 0.25 * 300.3, 1e-9);
        player.setInput("v", 99);
        QCOMPARE(storyOf(player, 0.25), "lifts");
        COMPARE_NEAR(xOf(player), 300.05, 1e-9);
        player.setInput("v", -99);
        player.advance(0);
        COMPARE_NEAR(xOf(player), 200.1, 1e-9);
    }

    void statesInSyncHandOverTheirShareOfTheCycle()
    {
        Player player(fighter(
            R"({'name': 'sway', 'when': 'v == 2', 'sync': 'legs'}, {'name': 'run', 'when': 'v == 1', 'sync': 'legs'},
                                 {'name': 'walk', 'sync': 'legs'})"));
        QCOMPARE(storyOf(player, 2.5), "+walk walks walks walks");
        player.setInput("v", 1);
        QCOMPARE(storyOf(player, 0.15), "-walk +run");
        COMPARE_NEAR(xOf(player), 300.4, 1e-9);
        // Four fifths of a ping-pong's cycle is on its way back.
        player.setInput("v", 2);
        player.advance(0);
        COMPARE_NEAR(xOf(player), 600.08, 1e-9);
    }

    void aCompassPlaysTheNearestAndKeepsThePhase()
    {
        Player player(fighter("{'name': 'go', 'play': {'e': 'walk', 'se': 'idle', 'n': 'run'}}",
                              "'facing': {'x': 'v', 'y': 'w'},"));
        const auto worldX = [&](double x, double y) {
            player.setInput("v", x);
            player.setInput("w", y);
            player.advance(0);
            return player.pose().node("n").world.e;
        };
        player.advance(0.4);
        COMPARE_NEAR(worldX(1, -3), 300.2, 1e-9);
        COMPARE_NEAR(worldX(0, 0), 300.2, 1e-9);
        COMPARE_NEAR(worldX(1, -1), 300.2, 1e-9); // A tie turns nothing.
        COMPARE_NEAR(worldX(-5, -1), -200.4, 1e-9);
        QVERIFY(player.isMirrored());
        COMPARE_NEAR(worldX(-1, -1), -200.4, 1e-9);
        COMPARE_NEAR(worldX(-1, 9), -100.4, 1e-9);
        COMPARE_NEAR(worldX(1, 1), 100.4, 1e-9);
        QVERIFY(player.stateEvents().empty());
    }

    void aHeldStateDoesNotTurn()
    {
        Player player(fighter("{'name': 'stab', 'on': 'hit', 'stay': 'on'}, {'name': 'idle'}",
                              "'facing': {'x': 'v', 'art': 'left'},"));
        player.advance(0);
        QVERIFY(!player.isMirrored());
        player.setInput("on", 1);
        player.setInput("v", 1);
        player.fire("hit");
        player.advance(0.1);
        QCOMPARE(player.pose().node("n").world.a, -1);
        for (const double speed : {-1, 0}) {
            player.setInput("v", speed);
            player.advance(0.05);
            QVERIFY(player.isMirrored());
        }
        player.advance(0.1);
        QVERIFY(!player.isMirrored());
    }

    void aCompassStartsFromTheSideThatWasLastShown()
    {
        Player player(fighter("{'name': 'stab', 'on': 'hit', 'play': {'e': 'stab'}}, {'name': 'idle'}",
                              "'facing': {'x': 'v', 'y': 'w'},"));
        player.setInput("v", -1);
        player.advance(0);
        player.setInput("v", 0);
        player.setInput("w", 1);
        player.fire("hit");
        player.advance(0.1);
        COMPARE_NEAR(player.pose().node("n").world.e, -500.1, 1e-9);
    }

    void anAnimationOfNoLengthHoldsThePhase()
    {
        Player player(fighter("{'name': 'go', 'play': {'by': 'v', 'at': [[0, 'still'], [1, 'walk']]}}"));
        QCOMPARE(storyOf(player, 60), "+go stands");
        player.setInput("v", 1);
        player.advance(0.3);
        COMPARE_NEAR(xOf(player), 200.3, 1e-9);
    }

    void theFirstMachineWithAFacingMirrors()
    {
        Player player(sceneOf(fighterWith(R"({'name': 'a', 'states': [{'name': 'idle'}]},
            {'name': 'b', 'facing': {'x': 'v'}, 'states': [{'name': 'none', 'play': null}]})"),
                              2));
        player.setInput("v", -1);
        player.advance(0.1);
        COMPARE_NEAR(player.pose().node("n").world.e, -100.1, 1e-9);
    }

    void aFurtherCompassLooksThroughTheMirror()
    {
        Player player(sceneOf(fighterWith(R"({'name': 'a', 'facing': {'x': 'v'}, 'states': [{'name': 'idle'}]},
            {'name': 'b', 'states': [{'name': 'aim', 'play': {'e': 'walk', 'n': 'run'}}]})"),
                              2));
        player.setInput("v", -1);
        player.advance(0.1);
        COMPARE_NEAR(player.pose().node("n").world.e, -200.1, 1e-9);
    }

    void aFurtherMachineReplacesOrAdds_data()
    {
        QTest::addColumn<bool>("adds");
        QTest::addColumn<double>("y");
        QTest::newRow("replaces") << false << 10.0;
        QTest::newRow("adds") << true << 11.0;
    }

    void aFurtherMachineReplacesOrAdds()
    {
        QFETCH(const bool, adds);
        QFETCH(const double, y);
        Player player(layered(std::string("{'name': 'a', 'states': [{'name': 'low'}]}, {'name': 'b', 'add': ")
                              + (adds ? "true" : "false")
                              + ", 'states': [{'name': 'high', 'when': 'v', 'fade': 0.2}, {'name': 'none', 'play': "
                                "null, 'fade': 0.2}]}"));
        player.advance(0.2);
        player.setInput("v", 1);
        player.advance(0.1);
        COMPARE_POINT(player.pose().node("n"), 4, (2 + y) / 2);
        QCOMPARE(qText(player.pose().node("n").frame), "B");
        QCOMPARE(storyOf(player, 0.5), "low high");
        COMPARE_POINT(player.pose().node("n"), 4, y);
        player.setInput("v", 0);
        player.advance(0.1);
        COMPARE_POINT(player.pose().node("n"), 4, (2 + y) / 2);
        QCOMPARE(qText(player.pose().node("n").frame), "A");
    }

    void theGamesPlaysGoOverTheMachines()
    {
        Player player(layered("{'name': 'm', 'states': [{'name': 'low'}]}"));
        player.advance(0);
        const PlayId cover = player.play("high", {.fade = 0.4});
        player.advance(0.1);
        COMPARE_POINT(player.pose().node("n"), 3, 4);
        QCOMPARE(qText(player.pose().node("n").frame), "A");
        QCOMPARE(storyOf(player, 0.9), "high");
        COMPARE_POINT(player.pose().node("n"), 0, 10);
        player.stop(cover);
        QCOMPARE(storyOf(player, 1), "interrupted:high low");

        const PlayId half = player.blend("high", {.weight = 0.5});
        COMPARE_POINT(player.pose().node("n"), 2, 6);
        player.stop(half);
        player.layer("high");
        COMPARE_POINT(player.pose().node("n"), 4, 11);
    }

    void stoppedMachinesLeaveAPlainPlayer()
    {
        Player player(layered("{'name': 'm', 'states': [{'name': 'high', 'when': 'v'}, {'name': 'low'}]}"));
        player.setInput("v", 1);
        player.advance(0.2);
        player.stopMachines();
        QCOMPARE(storyOf(player, -1), "");
        QCOMPARE(qText(player.state("m")), "");
        COMPARE_POINT(player.pose().node("n"), 0, 1);
        player.startMachines();
        QCOMPARE(storyOf(player, 0.4), "+high");
    }
};

FLIPTWEEN_SUITE(StateMotionTest)
#include "state_motion_test.moc"
