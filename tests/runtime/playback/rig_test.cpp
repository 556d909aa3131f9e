#include "fliptween/draw_list.h"
#include "tests/runtime/heap.h"
#include "tests/runtime/scenes.h"
#include "tests/support/dice.h"
#include "tests/support/suite.h"

#include <numbers>

using namespace fliptween;
using namespace fliptween::test;

/// Draw order, skew, reach, swing, riders and skins.
class RigTest : public QObject {
    Q_OBJECT

    static constexpr double radians = std::numbers::pi / 180;

    static Vec2 placeOf(const Pose &pose, const char *node, std::size_t copy = 0)
    {
        return pose.node(node, copy).world.map({});
    }
    static double distance(Vec2 a, Vec2 b) { return std::hypot(a.x - b.x, a.y - b.y); }

    static QString drawnIn(const Pose &pose)
    {
        DrawList list;
        list.build(pose);
        QStringList names;
        for (const DrawItem &item : list.items())
            names << qText(item.node) + (item.copy > 0 ? QString::number(item.copy) : "");
        return names.join(' ');
    }

    static std::string held(const std::string &node, const std::string &property, double value)
    {
        return "{'node': '" + node + "', 'property': '" + property
               + "', 'curve': {'keys': [{'time': 0, 'value': " + std::to_string(value) + "}]}}";
    }

    /// A thigh of 30 and a shin of 40 that hang straight down. Each text adds members to its node.
    static std::string leg(const std::string &root, const std::string &thigh, const std::string &reach,
                           const std::string &goal)
    {
        return "'nodes': [{'name': 'root'" + root
               + "}, {'name': 'hips', 'parent': 'root'}, {'name': 'thigh', 'parent': 'hips'" + thigh
               + "}, {'name': 'shin', 'parent': 'thigh', 'y': 30, 'reach': {'target': 'goal', 'tip': [0, 40]" + reach
               + "}}, {'name': 'foot', 'parent': 'shin', 'y': 40}, {'name': 'goal', 'parent': 'root'" + goal + "}]";
    }

    /// A tail of 30 that hangs from a body, which has this track on its x.
    static std::string tail(const std::string &body, const std::string &track, const std::string &loop)
    {
        return "'nodes': [{'name': 'body'" + body + R"(}, {'name': 'n', 'parent': 'body',
                'swing': {'tip': [0, 30], 'spring': {'stiffness': 150, 'damping': 9}}}],
            'animations': [{'name': 'a', 'duration': 2, 'loop': ')"
               + loop + "', 'tracks': [{'node': 'body', 'property': 'x', " + track + "}]}, {'name': 'still'}]";
    }

    static std::string armed()
    {
        return R"('sheets': [{'name': 's', 'image': 's.png', 'frames': [
                {'name': 'A', 'rect': [0, 0, 8, 8], 'pivot': [0, 0], 'points': {'hand': [6, 2, 90]}},
                {'name': 'B', 'rect': [8, 0, 8, 8]},
                {'name': 'red', 'rect': [0, 8, 8, 8], 'pivot': [1, 0], 'points': {'hand': [4, 5]}},
                {'name': 'blue', 'rect': [8, 8, 8, 8]}]}],
            'skins': [{'name': 'red', 'frames': {'A': 'red'}}, {'name': 'blue', 'frames': {'A': 'blue', 'red': 'B'}}],
            'nodes': [{'name': 'hero', 'frame': 'A', 'flipX': true},
                      {'name': 'n', 'parent': 'hero', 'ride': 'hand', 'rotation': 5, 'needsPoint': true},
                      {'name': 'gem', 'parent': 'n', 'shape': {'kind': 'ellipse', 'size': [2, 2]}}],
            'animations': [{'name': 'a', 'duration': 2, 'tracks': [{'node': 'hero', 'property': 'frame',
                'curve': {'keys': [{'time': 0, 'value': 'A'}, {'time': 1, 'value': 'B'}]}}]}])";
    }

private Q_SLOTS:
    void orderAddsUpAndSwitchesWithTheHeaviestPlay()
    {
        const std::string dot = ", 'shape': {'kind': 'ellipse', 'size': [2, 2]}}";
        Player player(sceneOf(
            "'nodes': [{'name': 'body'" + dot + ", {'name': 'arm', 'parent': 'body', 'copies': {'count': 2}" + dot
                + ", {'name': 'hand', 'parent': 'arm', 'order': 1" + dot + ", {'name': 'leg', 'order': -1" + dot
                + "], 'animations': [{'name': 'front', 'duration': 9}, {'name': 'back', 'duration': 9, 'tracks': ["
                + held("arm", "order", -2) + "]}]",
            2));
        player.play("front");
        player.play("back", {.fade = 1});
        player.advance(0.49);
        QCOMPARE(drawnIn(player.pose()), "leg body arm arm1 hand hand1");
        player.advance(0.02);
        QCOMPARE(drawnIn(player.pose()), "arm arm1 hand hand1 leg body");
        QCOMPARE(player.pose().details("hand").drawOrder, -1.0);
        QCOMPARE(player.pose().details("hand").order, 1.0);
    }

    void skewTurnsTheYAxisAlone()
    {
        const Pose pose(sceneOf("'nodes': [{'name': 'n', 'rotation': 20, 'skew': 30, 'scaleX': 2, 'scaleY': 3}]", 2));
        const Matrix &world = pose.node("n").world;
        COMPARE_POINT(world.map({1, 0}), 2 * std::cos(20 * radians), 2 * std::sin(20 * radians));
        COMPARE_POINT(world.map({0, 1}), -3 * std::sin(50 * radians), 3 * std::cos(50 * radians));
    }

    void aLegBendsEitherWayOntoItsTarget()
    {
        // 30, 40 and 50 make a right angle at the knee.
        for (const auto &[bend, sign] : {std::pair("cw", 1), {"ccw", -1}}) {
            const Pose pose(sceneOf(leg("", "", ", 'bend': '" + std::string(bend) + "'", ", 'y': 50"), 2));
            COMPARE_NEAR(pose.node("shin").rotation, sign * 90, 1e-9);
            COMPARE_POINT(placeOf(pose, "shin"), sign * 24, 18);
            COMPARE_POINT(placeOf(pose, "foot"), 0, 50);
        }
    }

    void outOfRangeItPointsAtTheTarget()
    {
        COMPARE_POINT(placeOf(Pose(sceneOf(leg("", "", "", ", 'x': 300, 'y': 400"), 2)), "foot"), 42, 56);
        COMPARE_POINT(placeOf(Pose(sceneOf(leg("", "", "", ", 'x': 3, 'y': 4"), 2)), "foot"), 6, 8);
    }

    void itHoldsUnderAnyMirrorSquashOrSkew()
    {
        Dice dice(15);
        const auto number = [&](const char *key, int least, int most, double unit) {
            return ", '" + std::string(key) + "': " + std::to_string(dice.roll(least, most) * unit);
        };
        for (int i = 0; i < 200; ++i) {
            const std::string root = number("rotation", -180, 180, 1) + number("skew", -50, 50, 1)
                                     + number("stretch", 3, 20, 0.1) + (i % 2 == 0 ? ", 'flipX': true" : "");
            const std::string thigh = number("scaleX", 8, 12, i % 3 == 0 ? -0.1 : 0.1) + number("skew", -10, 10, 1)
                                      + number("rotation", -400, 400, 1);
            const Pose pose(sceneOf(leg(root, thigh, "", number("x", -30, 30, 1) + number("y", 25, 45, 1)), 2));
            COMPARE_NEAR(distance(placeOf(pose, "foot"), placeOf(pose, "goal")), 0, 1e-6);
            // Clockwise as the hips see it, so a mirror above them mirrors the knee too.
            const Vec2 upper = placeOf(pose, "shin");
            const Vec2 lower = placeOf(pose, "foot") - upper;
            QCOMPARE(upper.x * lower.y - upper.y * lower.x > 0, i % 2 != 0);
        }
    }

    void theWeightGoesItsShareOfTheShorterWay()
    {
        const Pose pose(sceneOf(R"('nodes': [{'name': 'goal', 'y': 5},
            {'name': 'n', 'rotation': 730, 'reachWeight': 0.25, 'reach': {'target': 'goal', 'tip': [3, 0], 'bones': 1}}])",
                                2));
        COMPARE_NEAR(pose.node("n").rotation, 730 + 80 / 4.0, 1e-9);
    }

    void feetStayPlantedThroughAFade()
    {
        Player player(sceneOf(leg("", "", "", ", 'y': 50") + ", 'animations': [{'name': 'a', 'duration': 9, 'tracks': ["
                                  + held("hips", "x", -30) + "]}, {'name': 'b', 'duration': 9, 'tracks': ["
                                  + held("hips", "x", 30) + ", " + held("hips", "y", 20) + "]}]",
                              2));
        player.play("a");
        player.play("b", {.fade = 1});
        for (int step = 0; step < 10; ++step) {
            player.advance(0.1);
            COMPARE_POINT(placeOf(player.pose(), "foot"), 0, 50);
        }
    }

    void eachCopyOfACharacterReachesForItsOwnTarget()
    {
        const Pose pose(
            sceneOf(leg(", 'copies': {'count': 3, 'step': [100, 0]}", ", 'copies': {'count': 2, 'step': [9, 0]}", "",
                        ", 'y': 50, 'copies': {'count': 2, 'step': [20, 0]}"),
                    2));
        for (std::size_t copy = 0; copy < 6; ++copy)
            COMPARE_NEAR(distance(placeOf(pose, "foot", copy), placeOf(pose, "goal", copy)), 0, 1e-9);
    }

    void aChainWaitsForTheChainThatMovesItsTarget()
    {
        const Pose pose(sceneOf(R"('nodes': [
            {'name': 'n', 'x': 10, 'reach': {'target': 'hand', 'tip': [1, 0], 'bones': 1}},
            {'name': 'arm', 'reach': {'target': 'goal', 'tip': [1, 0], 'bones': 1}},
            {'name': 'hand', 'parent': 'arm', 'x': 10}, {'name': 'goal', 'y': 99}])",
                                2));
        COMPARE_NEAR(pose.node("n").rotation, 135, 1e-9);
    }

    void badRigsAreRefusedWithTheirCause()
    {
        const auto errorIn = [](const std::string &nodes, int version = 2) {
            return errorOf([&] { sceneOf(lettersSheet() + nodes, version); });
        };
        const std::string aims = "'tip': [1, 0], 'bones': 1}}";
        VERIFY_MENTIONS(
            errorIn("'nodes': [{'name': 'a', 'reach': {'target': 'b', " + aims + ", {'name': 'b', 'parent': 'a'}]"),
            "nodes[0].reach.target: \"b\" lies under");
        VERIFY_MENTIONS(errorIn("'nodes': [{'name': 'a', 'reach': {'target': 'b', " + aims
                                + ", {'name': 'b', 'reach': {'target': 'a', " + aims + "]"),
                        "each other");
        VERIFY_MENTIONS(errorIn("'nodes': [{'name': 'a', 'reach': {'target': 'b', 'tip': [1, 0]}}, {'name': 'b'}]"),
                        "needs a parent");
        VERIFY_MENTIONS(errorIn("'nodes': [{'name': 'a', 'reach': {'target': 'gone', " + aims + "]"), "gone");
        VERIFY_MENTIONS(errorIn("'nodes': [{'name': 'a', 'swing': {'tip': [1, 0], 'smooth': 3}}]"), "takes a spring");
        VERIFY_MENTIONS(errorIn("'skins': [{'name': 'a', 'frames': {'Z': 'A'}}]"), "no frame named \"Z\"");
        VERIFY_MENTIONS(errorIn("'skins': [{'name': 'a', 'frames': {'B': 'A'}}]", 1), "needs format version 2");
    }

    void aTailPointsAtASpringThatFollowsItsTip()
    {
        const auto sway = [](double t) { return 12 * (1 - std::cos(2 * std::numbers::pi * t)) / 2; };
        const auto jump = [](double t) { return t < 0.25 ? 0.0 : 20.0; };
        const std::string swaying = "'curve': {'wave': {'shape': 'sine'}}, 'gain': 12";
        const Scene once = sceneOf(tail("", swaying, "once"), 2);
        const Scene loop = sceneOf(tail("", swaying, "loop"), 2);
        const Scene mirrored = sceneOf(tail(", 'flipX': true, 'scaleY': 2", swaying, "once"), 2);
        const Scene jumping = sceneOf(
            tail("", "'curve': {'keys': [{'time': 0, 'value': 0, 'ease': 'hold'}, {'time': 0.25, 'value': 20}]}",
                 "once"),
            2);
        // A follower that is left behind on the left turns a hanging tail clockwise.
        const auto angle = [](double tip, Vec2 follower) { return std::atan2(tip - follower.x, 30) / radians; };
        for (const double t : {0.0, 0.113, 0.26, 0.5, 0.871, 1.49}) {
            const double fromRest = angle(sway(t), integrateSpring(150, 9, sway, {}, 0, t));
            COMPARE_NEAR(nodeAt(once, t).rotation, fromRest, 0.02);
            COMPARE_NEAR(nodeAt(mirrored, t).rotation, -fromRest, 0.03);
            COMPARE_NEAR(nodeAt(loop, t).rotation, angle(sway(t), integrateSpring(150, 9, sway, {}, 0, 4 + t)), 0.02);
            COMPARE_NEAR(nodeAt(jumping, t).rotation,
                         t < 0.25 ? 0 : angle(20, integrateSpring(150, 9, jump, {}, 0.25, t - 0.25)), 0.02);
        }
        COMPARE_NEAR(nodeAt(loop, 2 - 1e-6).rotation, nodeAt(loop, 0).rotation, 1e-3);
    }

    void aSwingMixesAsARotationAndLagsWithItsCharacter()
    {
        const Scene scene = sceneOf(tail(", 'copies': {'count': 3, 'step': [50, 0], 'stagger': 0.2}",
                                         "'curve': {'wave': {'shape': 'sine'}}, 'gain': 12", "loop"),
                                    2);
        COMPARE_NEAR(nodeAt(scene, 0.7, 2).rotation, nodeAt(scene, 0.3).rotation, 1e-9);
        QVERIFY(std::abs(nodeAt(scene, 0.3).rotation) > 1);
        Player player(scene);
        player.blend("a", {.fade = 0, .weight = 0.25, .start = 0.3});
        player.blend("still", {.fade = 0, .weight = 0.75});
        COMPARE_NEAR(player.pose().node("n").rotation, nodeAt(scene, 0.3).rotation / 4, 1e-9);
    }

    void aLateCopyOfALimbSwingsAsTheFirstDid_data()
    {
        QTest::addColumn<QString>("loop");
        for (const char *loop : {"once", "loop", "pingpong"})
            QTest::newRow(loop) << loop;
    }

    void aLateCopyOfALimbSwingsAsTheFirstDid()
    {
        QFETCH(QString, loop);
        const Scene scene = sceneOf(R"('nodes': [{'name': 'root'}, {'name': 'n', 'parent': 'root',
                'copies': {'count': 2, 'stagger': 0.25}, 'swing': {'tip': [0, 30], 'spring': {'duration': 0.5}}}],
            'animations': [{'name': 'a', 'duration': 1, 'loop': ')"
                                        + loop.toStdString() + R"(',
                'tracks': [{'node': 'n', 'property': 'x', 'curve': {'formula': '40 * t * t'}}]}])",
                                    2);
        for (double time = 0.05; time < (loop == "once" ? 0.7 : 2.5); time += 0.1)
            COMPARE_NEAR(nodeAt(scene, time + 0.25, 1).rotation, nodeAt(scene, time).rotation, 1e-6);
        QVERIFY(std::abs(nodeAt(scene, 0.6).rotation) > 1);
    }

    void theNextLinkFollowsTheSwungOne()
    {
        const std::string swing = ", 'swing': {'tip': [0, 30], 'spring': {'stiffness': 150, 'damping': 9}}}";
        const Scene scene = sceneOf("'nodes': [{'name': 'n', 'parent': 'upper', 'y': 30" + swing
                                        + ", {'name': 'upper', 'parent': 'body'" + swing + R"(, {'name': 'body'}],
            'animations': [{'name': 'a', 'duration': 1, 'tracks': [{'node': 'body', 'property': 'x', 'curve': {'formula': '40 * t * t'}}]}])",
                                    2);
        Pose pose(scene);
        const auto tipAt = [&](double t) {
            pose.sample("a", t);
            return pose.node("upper").world.map({0, 60});
        };
        const Vec2 follower{integrateSpring(
                                150, 9, [&](double t) { return tipAt(t).x; }, {}, 0, 0.6)
                                .x,
                            integrateSpring(150, 9, [&](double t) { return tipAt(t).y; }, {60, 0}, 0, 0.6).x};
        pose.sample("a", 0.6);
        const Vec2 wanted = follower - placeOf(pose, "n");
        COMPARE_NEAR(pose.node("upper").rotation + pose.node("n").rotation, std::atan2(-wanted.x, wanted.y) / radians,
                     0.02);
    }

    void aRiderTurnsWithItsPointAndHidesWithoutIt()
    {
        Pose pose(sceneOf(armed(), 2));
        QCOMPARE(pose.node("n").rotation, 95.0);
        QCOMPARE(drawnIn(pose), "hero gem");
        DrawList list;
        list.build(pose, {0, 2, -2, 0, 0, 0});
        COMPARE_POINT(list.pointDirections().front(), -1, 0);
        pose.sample("a", 1.5);
        QVERIFY(!pose.node("n").visible);
        QCOMPARE(drawnIn(pose), "hero");
    }

    void skinsSwitchInTheMiddleOfAnAnimationWithoutAllocating()
    {
        Player player(sceneOf(armed(), 2));
        const PlayId play = player.play("a");
        player.advance(0.5);
        const std::size_t allocations = allocationCount();
        player.setSkin("blue");
        player.setSkin("red");
        const NodePose hero = player.pose().node("hero");
        QCOMPARE(allocationCount(), allocations);
        QCOMPARE(qText(hero.frame), "red");
        COMPARE_POINT(player.pose().node("n"), 3, 5);
        player.setSkin("red", false);
        QCOMPARE(qText(player.pose().node("hero").frame), "blue");
        VERIFY_MENTIONS(errorOf([&] { player.setSkin("green"); }), "no skin named \"green\"");
        player.clearSkins();
        QCOMPARE(qText(player.pose().node("hero").frame), "A");
        QCOMPARE(player.time(play), 0.5);

        Pose pose(player.pose().scene());
        pose.setSkin("red");
        QCOMPARE(qText(pose.node("hero").frame), "red");
    }
};

FLIPTWEEN_SUITE(RigTest)
#include "rig_test.moc"
