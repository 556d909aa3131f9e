#include "tests/runtime/scenes.h"

#include <fliptween/draw_list.h>

using namespace fliptween;
using namespace fliptween::test;

namespace {

NodePose restOf(const std::string &members)
{
    return Pose(sceneOf("'nodes': [{'name': 'n', " + members + "}]")).node("n");
}

/// Three copies, a quarter of a second apart, whose x is their own time.
Scene laggingScene(const std::string &animation)
{
    return sceneOf("'nodes': [{'name': 'n', 'copies': {'count': 3, 'stagger': 0.25}}], 'animations': [{'name': 'a', "
                   + animation + R"(, 'tracks': [{'node': 'n', 'property': 'x', 'curve': {'keys': [
                       {'time': 0, 'value': 0, 'ease': 'linear'}, {'time': 1, 'value': 1}]}}]}])");
}

/// A node at (100, 50) showing 4 by 6 upright pixels, at (1, 2) in a frame of 10 by 12.
Scene trimmedScene(const std::string &placement, const std::string &node = "")
{
    return sceneOf(R"('sheets': [{'name': 'other', 'image': 'o.png'}, {'name': 's', 'image': 's.png', 'frames': [
        {'name': 'f', 'size': [10, 12], 'offset': [1, 2], 'pivot': [5, 12], 'points': {'hand': [9, 4]},
         'boxes': {'hit': [2, 3, 4, 5]}, )"
                   + placement + "}]}], 'nodes': [{" + node + "'name': 'n', 'frame': 'f', 'x': 100, 'y': 50}]");
}

} // namespace

class PoseTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void wildFormulasGiveFiniteNumbers()
    {
        const auto isFinite = [](const Matrix &m) {
            return std::ranges::all_of(std::array{m.a, m.b, m.c, m.d, m.e, m.f},
                                       [](double x) { return std::isfinite(x); });
        };
        Pose pose(Scene::parse(sourceText("tests/runtime/wild.flip.json").toStdString()));
        DrawList list;
        for (int i = 0; i < 100; ++i) {
            pose.sample("a", i / 100.0);
            for (const char *name : {"a", "b", "c"}) {
                const NodePose &node = pose.node(name);
                QVERIFY(isFinite({node.x, node.y, node.rotation, node.scaleX, node.scaleY, node.opacity}));
                QVERIFY(isFinite(node.world));
            }
            list.build(pose);
            QVERIFY(std::ranges::all_of(list.items(), isFinite, &DrawItem::transform));
        }
    }

    void foldsScaleStretchAndFlips()
    {
        const NodePose area = restOf("'scale': 2, 'scaleX': 3, 'scaleY': 5, 'stretch': 1.25, 'flipY': true");
        COMPARE_NEAR(area.scaleX, 4.8, 1e-12);
        COMPARE_NEAR(area.scaleY, -12.5, 1e-12);
        QCOMPARE(restOf("'stretch': 1.25, 'stretchRule': 'linear', 'flipX': true").scaleX, -0.75);
        QCOMPARE(restOf("'stretch': 0").scaleX, 0.0);
    }

    void scalesThenTurnsThenMovesInsideAParent()
    {
        const Pose pose(sceneOf(R"('nodes': [{'name': 'n', 'parent': 'p', 'x': 3, 'scaleY': 4},
        {'name': 'p', 'x': 10, 'y': 20, 'rotation': 450, 'scaleX': 2}])"));
        QVERIFY((pose.node("n").world == Matrix{0, 2, -4, 0, 10, 26}));
        QCOMPARE(pose.node("p").rotation, 450.0);
        COMPARE_POINT(restOf("'rotation': -30").world.map({2, 0}), std::numbers::sqrt3, -1);
    }

    void tracksReplaceOrAddInOrder()
    {
        const Scene scene = sceneOf(R"('nodes': [{'name': 'n', 'x': 100, 'y': 100, 'rotation': 7}],
        'curves': [{'name': 't', 'formula': 't'}], 'animations': [{'name': 'a', 'duration': 9, 'tracks': [
            {'node': 'n', 'property': 'x', 'curve': 't', 'add': true},
            {'node': 'n', 'property': 'y', 'curve': 't', 'gain': 3, 'offset': 1, 'speed': 2, 'delay': 0.5},
            {'node': 'n', 'property': 'y', 'curve': 't', 'add': true}]}])");
        COMPARE_POINT(nodeAt(scene, 2), 102, 12);
        QCOMPARE(nodeAt(scene, 2).rotation, 7.0);
    }

    void ridesAPointOfTheParentsFrame()
    {
        const Scene scene = sceneOf(R"('sheets': [{'name': 's', 'image': 's.png', 'frames': [
            {'name': 'with', 'rect': [0, 0, 8, 8], 'points': {'hand': [7, 2]}},
            {'name': 'without', 'rect': [0, 0, 8, 8]}]}],
        'nodes': [{'name': 'p', 'flipX': true}, {'name': 'n', 'parent': 'p', 'ride': 'hand', 'x': 1}],
        'animations': [{'name': 'a', 'tracks': [{'node': 'p', 'property': 'frame', 'curve': {'keys': [
            {'time': 0, 'value': 'with'}, {'time': 1, 'value': 'without'}]}}]}])");
        COMPARE_POINT(nodeAt(scene, 0), 4, -2);
        COMPARE_POINT(nodeAt(scene, 0).world.map({}), -4, -2);
        COMPARE_POINT(nodeAt(scene, 1), 1, 0);
    }

    void tintMixesEachChannel()
    {
        const Scene scene = sceneOf(oneTrack(R"('property': 'tint', 'curve': {'keys': [
        {'time': 0, 'value': '#f00', 'ease': 'linear'}, {'time': 1, 'value': '#0000ff', 'ease': 'easeOutBack'},
        {'time': 2, 'value': '#ff0'}]})"));
        QVERIFY((nodeAt(scene, 0.25).tint == Color{0.75, 0, 0.25}));
        QVERIFY((nodeAt(scene, 1.6).tint == Color{1, 1, 0})); // The overshoot is clamped.
    }

    void aPaletteWrapsBothWays()
    {
        const Scene scene =
            sceneOf(oneTrack("'property': 'tint', 'palette': ['#f00', '#0f0', '#00f'], 'curve': {'formula': 't - 1'}"));
        for (const auto &row : {std::pair(0.5, Color{0, 0, 1}), {1, {1, 0, 0}}, {2.9, {0, 1, 0}}, {4, {1, 0, 0}}})
            QVERIFY(nodeAt(scene, row.first).tint == row.second);
    }

    void copiesLandAndLagBySeed()
    {
        const Scene scene = sceneOf(R"('nodes': [{'name': 'p', 'copies': {'count': 2, 'step': [1000, 0], 'stagger': 1}},
            {'name': 'n', 'parent': 'p',
             'copies': {'count': 2, 'step': [0, 100], 'scatter': [10, 20], 'stagger': 0.5, 'phase': 2, 'seed': 7}}],
        'animations': [{'name': 'a', 'duration': 9, 'tracks': [
            {'node': 'n', 'property': 'rotation', 'curve': {'formula': 't'}}]}])");
        const auto random = numbersOf(referenceTable("noise").value("random"));
        QCOMPARE(scene.copyCount("n"), 4U);
        for (std::size_t i = 0; i < 4; ++i) {
            const double outer = i < 2 ? 0 : 1;
            const double inner = i % 2 == 0 ? 0 : 1;
            const NodePose node = nodeAt(scene, 8, i);
            COMPARE_POINT(node.world.map({}), 1000 * outer + 10 * (random[3 * i] - 0.5),
                          100 * inner + 20 * (random[3 * i + 1] - 0.5));
            COMPARE_NEAR(node.rotation, 8 - outer - 0.5 * inner - 2 * random[3 * i + 2], 1e-12);
        }
        VERIFY_MENTIONS(errorOf([&] { return nodeAt(scene, 0, 4); }), "has no copy 4");
    }

    void laggingCopiesAgreeWithThePlayer_data()
    {
        QTest::addColumn<QString>("animation");
        QTest::addColumn<double>("time");
        QTest::addColumn<double>("last");
        QTest::newRow("waits to start") << "'duration': 1" << 0.25 << 0.0;
        QTest::newRow("stops with the playhead") << "'duration': 1" << 5.0 << 0.5;
        QTest::newRow("ends without a duration") << "'loop': 'once'" << 5.0 << 1.0;
        QTest::newRow("wraps") << "'loop': 'loop'" << 2.25 << 0.75;
        QTest::newRow("turns late") << "'loop': 'pingpong'" << 1.25 << 0.75;
    }

    void laggingCopiesAgreeWithThePlayer()
    {
        QFETCH(QString, animation);
        QFETCH(double, time);
        QFETCH(double, last);
        const Scene scene = laggingScene(animation.toStdString());
        Player player(scene);
        player.play("a");
        player.advance(time);
        QCOMPARE(nodeAt(scene, time, 2).x, last);
        for (std::size_t copy = 0; copy < 3; ++copy)
            QVERIFY(player.pose().node("n", copy) == nodeAt(scene, time, copy));
    }

    void drawsTrimmedAndRotatedFramesUpright()
    {
        // Where the upright pixels' top left and top right corners lie in the packed rectangle.
        struct Packing {
            const char *json;
            Vec2 size;
            Vec2 topLeft;
            Vec2 topRight;
        };
        for (const Packing &packing : {Packing{"'rect': [20, 30, 4, 6]", {4, 6}, {0, 0}, {4, 0}},
                                       {"'rect': [20, 30, 6, 4], 'rotated': 'cw'", {6, 4}, {6, 0}, {6, 4}},
                                       {"'rect': [20, 30, 6, 4], 'rotated': 'ccw'", {6, 4}, {0, 4}, {0, 0}}}) {
            const Pose pose(trimmedScene(packing.json));
            DrawList list;
            list.build(pose);
            QCOMPARE(list.items().size(), 1U);
            const DrawItem &item = list.items()[0];
            QCOMPARE(std::get<SpriteArt>(item.art).sheet, 1U);
            QCOMPARE(std::get<SpriteArt>(item.art).source.y, 30);
            QVERIFY(item.size == packing.size);
            COMPARE_POINT(item.transform.map(packing.topLeft), 96, 40);
            COMPARE_POINT(item.transform.map(packing.topRight), 100, 40);
            COMPARE_POINT(item.transform.map(packing.size - packing.topLeft), 100, 46);
        }
    }

    void placesPointsAndBoxesEvenWhenTransparent()
    {
        const Pose pose(trimmedScene("'rect': [0, 0, 6, 4], 'rotated': 'cw'", "'flipX': true, 'opacity': 0, "));
        DrawList list;
        list.build(pose, Matrix::translation({1000, 0}));
        QVERIFY(list.items().empty());
        QCOMPARE(list.points().size(), 1U);
        QCOMPARE(qText(list.points()[0].name), "hand");
        COMPARE_POINT(list.points()[0].position, 1096, 42);
        QCOMPARE(list.boxes().size(), 1U);
        COMPARE_POINT(list.boxes()[0].corners[0], 1103, 41);
        COMPARE_POINT(list.boxes()[0].corners[2], 1099, 46);

        list.build(Pose(trimmedScene("'rect': [0, 0, 4, 6]", "'visible': false, ")));
        QVERIFY(list.items().empty() && list.points().empty() && list.boxes().empty());
    }

    void drawsInFileOrderWithInheritedOpacity()
    {
        const Pose pose(sceneOf(lettersSheet() + R"('nodes': [
        {'name': 'behind', 'parent': 'p', 'frame': 'A', 'opacity': 0.5, 'copies': {'count': 2}},
        {'name': 'p', 'shape': {'kind': 'rectangle', 'size': [4, 2], 'color': '#0f0'}, 'opacity': 0.5, 'tint': '#f00'},
        {'name': 'hidden', 'visible': false}, {'name': 'child', 'parent': 'hidden', 'frame': 'B'}])"));
        DrawList list;
        list.build(pose);
        const auto items = list.items();
        QCOMPARE(items.size(), 3U);
        QCOMPARE(qText(items[1].node), "behind");
        QCOMPARE(items[1].copy, 1U);
        QCOMPARE(items[1].opacity, 0.25);
        QVERIFY(items[1].tint == Color{});
        QVERIFY((items[2].tint == Color{1, 0, 0}));
        QVERIFY((std::get<ShapeArt>(items[2].art).color == Color{0, 1, 0}));
        COMPARE_POINT(items[2].transform.map({}), -2, -1);
    }
};

FLIPTWEEN_SUITE(PoseTest)
#include "pose_test.moc"
