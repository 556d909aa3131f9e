#include "authoring/edit/scene/nodes.h"
#include "authoring/edit/scene/path_points.h"
#include "authoring/edit/sprites/clips.h"
#include "authoring/edit/sprites/sheets.h"
#include "authoring/edit/tracks/animations.h"
#include "authoring/edit/tracks/tracks.h"
#include "tests/authoring/pictures.h"
#include "tests/authoring/projects.h"

using namespace fliptween;
using namespace fliptween::edit;
using namespace fliptween::test;

class PartsTest : public QObject {
    Q_OBJECT

    static Project family()
    {
        return projectOf(R"('nodes': [{'name': 'n', 'x': 10, 'rotation': 90, 'scale': 2}, {'name': 'm', 'x': 4, 'y': 6},
            {'name': 'arm', 'parent': 'n', 'x': 1}], 'animations': [{'name': 'a', 'duration': 1, 'tracks': [
            {'node': 'arm', 'property': 'y', 'curve': {'keys': [{'time': 0, 'value': 5}]}}]}])");
    }

    static NodeId named(const Project &project, const char *name) { return findByName(project.nodes, name)->id; }

    static Vec2 restingPlace(const Project &project, const std::string &name)
    {
        const Matrix world = Pose(checkedScene(project)).node(name).world;
        return {world.e, world.f};
    }

    /// Four frames, with a clip of all, a clip of the last, and keys that use the first and last.
    static Project dressed()
    {
        return projectOf(lettersSheet() + R"('clips': [
            {'name': 'all', 'frames': [{'frame': 'A', 'duration': 0.2}, {'frame': 'B', 'duration': 0.2},
                                       {'frame': 'C', 'duration': 0.2}, {'frame': 'D', 'duration': 0.2}]},
            {'name': 'end', 'frames': [{'frame': 'D', 'duration': 0.1}]}],
            'nodes': [{'name': 'n', 'frame': 'D'}], 'animations': [{'name': 'a', 'tracks': [
            {'node': 'n', 'property': 'frame', 'clip': 'end'},
            {'node': 'n', 'property': 'frame', 'curve': {'keys': [{'time': 0, 'value': 'A'}, {'time': 1, 'value': 'D'}]}}]}])");
    }

private Q_SLOTS:
    void aDuplicateHasItsOwnChildrenAndKeys()
    {
        Project project = family();
        const NodeId twin = duplicateNode(project, named(project, "n"));
        QCOMPARE(namesText(project.nodes), "n m arm n-2 arm-2");
        QCOMPARE(project.nodes.back().parent, twin);
        QVERIFY(curveAt(project).keys[0].id != curveAt(project, 1).keys[0].id);
        setKey(project, curveAt(project), 0, 7.0, {});
        QCOMPARE(motionOf(project, &NodePose::y, "arm")(0), 7);
        QCOMPARE(motionOf(project, &NodePose::y, "arm-2")(0), 5);
    }

    void removingTakesChildrenAndTracks()
    {
        Project project = family();
        removeNode(project, named(project, "n"));
        QCOMPARE(namesText(project.nodes), "m");
        QVERIFY(project.animations.front().tracks.empty());
    }

    void reparentingKeepsThePlace()
    {
        Project project = family();
        reparentNode(project, named(project, "m"), named(project, "n"));
        QCOMPARE(project.nodes[1].rest[Property::X], 3);
        QCOMPARE(project.nodes[1].rest[Property::Y], 3);
        VERIFY_MENTIONS(errorOf([&] { reparentNode(project, named(project, "n"), named(project, "arm")); }),
                        "inside itself");
        reparentNode(project, named(project, "m"), {});
        QCOMPARE(project, family());
    }

    void reparentingKeepsTheMotionInPlace()
    {
        Project project = projectOf(R"('nodes': [{'name': 'n'}, {'name': 'm', 'x': 30}], 'animations': [{'name': 'a',
            'tracks': [{'node': 'n', 'property': 'x', 'curve': {'keys': [{'time': 0, 'value': 2, 'ease': 'linear'},
                                                                        {'time': 1, 'value': 12}]}},
                       {'node': 'n', 'property': 'x', 'add': true, 'curve': {'keys': [{'time': 0, 'value': 1}]}}]}])");
        reparentNode(project, named(project, "n"), named(project, "m"));
        QCOMPARE(nodeAt(checkedScene(project), 0.5).world.e, 8.0);
    }

    void reparentingCountsPathsAndRiddenPoints()
    {
        const Project start = readProject(everythingText());
        for (const auto &[node, parent] : {std::pair("sword", "moth"), std::pair("moth", "sword")}) {
            Project project = start;
            reparentNode(project, named(project, node), named(project, parent));
            COMPARE_POINT(restingPlace(project, node), restingPlace(start, node).x, restingPlace(start, node).y);
        }
    }

    void reorderingTakesChildrenAlong()
    {
        Project project = family();
        reorderNode(project, named(project, "n"), {});
        QCOMPARE(namesText(project.nodes), "m n arm");
        reorderNode(project, named(project, "n"), named(project, "m"));
        QCOMPARE(namesText(project.nodes), "n arm m");
        reorder(project.nodes, named(project, "n"), named(project, "m"), true);
        QCOMPARE(namesText(project.nodes), "arm m n");
        reorder(project.nodes, named(project, "n"), named(project, "m"), false);
        QCOMPARE(namesText(project.nodes), "arm n m");
    }

    void aNewPathIsTravelled()
    {
        Project project = family();
        addPath(project, named(project, "m"), project.animations.front().id);
        const TimeFunction x = motionOf(project, &NodePose::x, "m");
        COMPARE_NEAR(x(0.5), 4, 1e-3);
        COMPARE_NEAR(x(1) - x(0), project.stage.width / 2.0, 1e-9);
    }

    void pathPointsDrag()
    {
        const PathOutline outline = parsePathData("M0 0 C1 -5 9 -5 10 0 v8 Z");
        const std::vector<PathPoint> points = pathPoints(outline);
        QCOMPARE(points.size(), 6U);
        QCOMPARE(qText(movePathPoint(outline, points[1], {2, -7.12345})), "M0,0 C2,-7.123 9,-5 10,0 L10,8 L0,0");
        QCOMPARE(qText(movePathPoint(outline, points[3], {12, 1})), "M0,0 C1,-5 11,-4 12,1 L10,8 L0,0");
        QCOMPARE(qText(movePathPoint(outline, points[0], {-1, 1})), "M-1,1 C0,-4 9,-5 10,0 L10,8 L-1,1");
    }

    void retimingStretchesEveryKindOfMotion()
    {
        Project start = readProject(everythingText());
        start.nodes.back().copies.reset(); // Their lag belongs to the node, in every animation.
        for (const Animation &animation : start.animations) {
            Project project = start;
            retimeAnimation(project, animation.id, 2.5);
            COMPARE_NEAR(durationOf(project, animation.id), 2.5 * durationOf(start, animation.id), 1e-9);
            for (const Marker &marker : animation.events)
                COMPARE_NEAR(findById(findById(project.animations, animation.id)->events, marker.id)->time,
                             2.5 * marker.time, 1e-9);
            Pose was(compile(start));
            Pose now(checkedScene(project));
            for (const double time : {0.013, 0.17, 0.29, 0.43}) {
                was.sample(animation.name, time);
                now.sample(animation.name, 2.5 * time);
                for (const char *node : {"hero", "sword", "moth"}) {
                    for (const auto field : {&NodePose::x, &NodePose::y, &NodePose::rotation, &NodePose::scaleY})
                        COMPARE_NEAR(now.node(node).*field, was.node(node).*field, 0.01);
                    QCOMPARE(now.node(node).frame, was.node(node).frame);
                    QCOMPARE(now.node(node).visible, was.node(node).visible);
                }
            }
            QCOMPARE(project.curves, start.curves);
            VERIFY_MENTIONS(errorOf([&] { retimeAnimation(project, animation.id, 0); }), "above 0");
        }
    }

    void animationsAreDuplicatedAndRemovedWithTheirReferences()
    {
        const Project start = readProject(everythingText());
        Project project = start;
        const AnimationId twin = duplicateAnimation(project, project.animations.front().id);
        QCOMPARE(namesText(project.animations), "idle idle-2 run land cheer");
        removeAnimation(project, twin);
        QCOMPARE(project, start);
        removeAnimation(project, project.animations.front().id);
        QVERIFY(!project.animations.back().next && !project.nodes.front().chase->arrived);
        QVERIFY(validate(project).empty());
    }

    void aClipBringsItsAnimationAlong()
    {
        Project project = dressed();
        const ClipId clip = addClip(project, "all", frameIds(project.sheets.front()));
        const AnimationId animation = addClipAnimation(project, clip, project.nodes.front().id);
        QCOMPARE(project.clips.back().name, "all-2");
        renameClip(project, clip, "run");
        QCOMPARE(namesText(project.animations), "a run");
        setClipDuration(project.clips.back(), 0.6);
        QVERIFY(project.clips.back().frames[2].duration == 0.15);
        QCOMPARE(durationOf(project, animation), 0.6);
        setClipRate(project.clips.back(), 12);
        COMPARE_NEAR(clipDuration(project.clips.back()), 1.0 / 3, 1e-12);
        removeClip(project, clip);
        QVERIFY(project.animations.back().tracks.empty() && validate(project).empty());
    }

    void removingASheetRemovesItsUses()
    {
        Project project = dressed();
        removeSheet(project, project.sheets.front().id);
        QCOMPARE(project, projectOf("'nodes': [{'name': 'n'}], 'animations': [{'name': 'a'}]"));
    }
};

FLIPTWEEN_SUITE(PartsTest)
#include "parts_test.moc"
