#include "tests/runtime/scenes.h"

#include "runtime/motion/path.h"

using namespace fliptween;
using namespace fliptween::test;

class PathTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void matchesChromium_data() { addReferenceRows("motion_path"); }
    void matchesChromium()
    {
        QFETCH(QJsonObject, reference);
        QFETCH(double, tolerance);
        const MotionPath path(parsePathData(reference["d"].toString().toStdString()));
        COMPARE_NEAR(path.length(), reference["length"].toDouble(), tolerance);
        const auto shares = numbersOf(reference["fraction"]);
        const auto x = numbersOf(reference["x"]);
        const auto y = numbersOf(reference["y"]);
        for (std::size_t i = 0; i < shares.size(); ++i) {
            COMPARE_NEAR(path.at(shares[i]).position.x, x[i], tolerance);
            COMPARE_NEAR(path.at(shares[i]).position.y, y[i], tolerance);
        }
    }

    void aNodeCirclesWithoutItsAngleWrapping()
    {
        const Scene scene = sceneOf(R"('nodes': [{'name': 'n', 'x': 100, 'rotation': 5, 'orient': true,
            'path': 'M10 0 A10 10 0 0 1 -10 0 A10 10 0 0 1 10 0'}],
        'animations': [{'name': 'a', 'duration': 1, 'tracks': [
            {'node': 'n', 'property': 'progress', 'curve': {'formula': 't'}}]}])");
        for (int degrees = 0; degrees <= 360; degrees += 10) {
            const NodePose node = nodeAt(scene, degrees / 360.0);
            const double angle = degrees * std::numbers::pi / 180;
            COMPARE_NEAR(node.x, 100 + 10 * std::cos(angle), 1e-5);
            COMPARE_NEAR(node.y, 10 * std::sin(angle), 1e-5);
            COMPARE_NEAR(node.rotation, 5 + 90 + degrees, 1e-3);
        }
    }

    void onlyOrientTurnsANode()
    {
        const Pose pose(sceneOf("'nodes': [{'name': 'n', 'path': 'M0 0 V10', 'progress': 0.5}]"));
        COMPARE_POINT(pose.node("n"), 0, 5);
        QCOMPARE(pose.node("n").rotation, 0.0);
    }

    void clampsProgressAndJumpsGaps()
    {
        const MotionPath path(parsePathData("M0 0 h10 m0 50 v10"));
        COMPARE_POINT(path.at(-1).position, 0, 0);
        COMPARE_POINT(path.at(0.75).position, 10, 55);
        COMPARE_POINT(path.at(2).position, 10, 60);
        COMPARE_POINT(MotionPath(parsePathData("M3 4 z")).at(0.5).position, 3, 4);
    }

    void anEndWithoutAHandleStillHasADirection()
    {
        const MotionPath path(parsePathData("M20 30 C20 30 30 40 30 40"));
        COMPARE_NEAR(path.at(0).angle, 45, 1e-3);
        COMPARE_NEAR(path.at(1).angle, 45, 1e-3);
    }

    void badDataSaysWhere()
    {
        for (const auto &row : {std::pair("L1 1", "expected M at character 1"),
                                {"M0 0 L1", "number at the end"},
                                {"M0 0 X", "command at character 6"},
                                {"M0 0 A1 1 0 2 0 1 1", "0 or 1"}})
            VERIFY_MENTIONS(errorOf([&] { return parsePathData(row.first); }), row.second);
    }
};

FLIPTWEEN_SUITE(PathTest)
#include "path_test.moc"
