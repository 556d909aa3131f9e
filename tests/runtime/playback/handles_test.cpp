#include "tests/runtime/scenes.h"

using namespace fliptween;
using namespace fliptween::test;

/// Index handles for nodes and animations.
class HandlesTest : public QObject {
    Q_OBJECT

    /// The child comes first, so that the order of the list is not the order of posing.
    static Scene scene()
    {
        return sceneOf(R"('nodes': [{'name': 'child', 'parent': 'root', 'copies': {'count': 3, 'step': [5, 0]}},
                                    {'name': 'root', 'chase': {'tween': {'duration': 2}}}],
            'animations': [{'name': 'still', 'duration': 1}, {'name': 'rise', 'tracks': [{'node': 'root', 'property': 'y',
                'curve': {'keys': [{'time': 0, 'value': 0, 'ease': 'linear'}, {'time': 4, 'value': 40}]}}]}])");
    }

private Q_SLOTS:
    void anIndexIsThePositionInTheScenesList()
    {
        const Scene made = scene();
        QCOMPARE(made.nodeIndex("root"), NodeIndex{1});
        QCOMPARE(made.animationIndex("rise"), AnimationIndex{1});
        QCOMPARE(made.copyCountByIndex(NodeIndex{0}), 3U);
        QCOMPARE(made.durationByIndex(AnimationIndex{1}), 4);

        Pose pose(made);
        pose.sampleByIndex(AnimationIndex{1}, 1);
        COMPARE_NEAR(pose.nodeByIndex(NodeIndex{0}, 2).world.e, 10, 1e-12);
        COMPARE_NEAR(pose.nodeByIndex(NodeIndex{0}, 2).world.f, 10, 1e-12);
    }

    void aPlayerPlaysMixesAndMovesByIndex()
    {
        Player player(scene());
        const AnimationIndex rise{1};
        const NodeIndex root{1};
        const PlayId first = player.playByIndex(rise, {.weight = 0.5});
        player.blendByIndex(rise, {.weight = 0.25});
        player.layerByIndex(rise, {.weight = 2});
        player.moveToByIndex(root, {8, 0});
        player.advance(1);
        COMPARE_NEAR(player.pose().nodeByIndex(root).y, 10 * (0.5 + 0.25 + 2), 1e-12);
        COMPARE_NEAR(player.pose().nodeByIndex(root).x, 4, 1e-12);
        QVERIFY(player.animationIndex(first) == rise);
        QVERIFY(!player.animationIndex(PlayId::None));
    }

    void anIndexOutOfRangeIsAnErrorAndChangesNothing()
    {
        const Scene made = scene();
        Player player(made);
        const PlayId playing = player.play("rise");
        VERIFY_MENTIONS(errorOf([&] { player.playByIndex(AnimationIndex{2}); }), "no animation with the index 2");
        VERIFY_MENTIONS(errorOf([&] { player.moveToByIndex(NodeIndex{7}, {}); }), "no node with the index 7");
        VERIFY_MENTIONS(errorOf([&] { Pose(made).nodeByIndex(NodeIndex{0}, 3); }), "\"child\" has no copy 3");
        VERIFY_MENTIONS(errorOf([&] { made.nodeIndex("tail"); }), "no node named \"tail\"");
        QCOMPARE(player.current(), playing);
    }
};

FLIPTWEEN_SUITE(HandlesTest)
#include "handles_test.moc"
