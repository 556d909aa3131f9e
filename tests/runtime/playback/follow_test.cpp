#include "tests/runtime/scenes.h"

using namespace fliptween;
using namespace fliptween::test;

namespace {

Scene followScene(const std::string &track, const std::string &animation = "'duration': 3")
{
    return sceneOf(oneTrack("'property': 'x', " + track, animation));
}

} // namespace

class FollowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void staysNearTheIntegral_data()
    {
        QTest::addColumn<QString>("curve");
        QTest::addColumn<double>("range");
        QTest::newRow("resonant wave") << "'wave': {'shape': 'sine', 'period': 0.628}" << 1.0;
        QTest::newRow("square") << "'wave': {'shape': 'square', 'period': 0.7}" << 1.0;
        QTest::newRow("noise") << "'noise': {'seed': 3, 'frequency': 6}" << 2.0;
        QTest::newRow("formula") << "'formula': 'abs(sin(9 * t))'" << 1.0;
        QTest::newRow("ball") << "'bounce': {'height': 40, 'gravity': 900, 'restitution': 0.7}" << 40.0;
        QTest::newRow("keys") << R"('after': 'pingpong', 'keys': [{'time': 0, 'value': 2, 'ease': 'easeOutElastic'},
        {'time': 0.4, 'value': 9, 'ease': 'steps(5)'}, {'time': 0.9, 'value': 0}])"
                              << 10.0;
    }

    void staysNearTheIntegral()
    {
        QFETCH(QString, curve);
        QFETCH(double, range);
        const NamedCurve target = curveOf(curve.toStdString());
        const Scene scene = followScene("'follow': {'spring': {'stiffness': 100, 'damping': 2}}, 'curve': {"
                                        + curve.toStdString() + "}");
        Vec2 state{target(0), 0};
        for (int i = 0; i < 12; ++i) {
            state = integrateSpring(100, 2, target, state, i * 0.25, 0.25);
            COMPARE_NEAR(nodeAt(scene, (i + 1) * 0.25).x, state.x, 0.001 * range);
        }
    }

    void isExactOnARamp()
    {
        const Scene scene = followScene(R"('follow': {'smooth': 4}, 'curve': {'keys': [
        {'time': 0, 'value': 0, 'ease': 'linear'}, {'time': 3, 'value': 30}]})");
        for (const double t : {0.0, 0.1, 1.0, 3.0})
            COMPARE_NEAR(nodeAt(scene, t).x, 10 * t - 2.5 * (1 - std::exp(-4 * t)), 1e-9);
    }

    void aLoopStartsInItsSteadyState()
    {
        // Each half closes all but 1/e of the gap, from low to 1 - low and back.
        const std::string square = "'curve': {'wave': {'shape': 'square'}}, ";
        const std::string loop = "'duration': 1, 'loop': 'loop'";
        const Scene steady = followScene(square + "'follow': {'smooth': 2}", loop);
        const double low = 1 / (1 + std::numbers::e);
        COMPARE_NEAR(nodeAt(steady, 0).x, 1 - low, 1e-9);
        COMPARE_NEAR(nodeAt(steady, 0.5).x, low, 1e-9);
        COMPARE_NEAR(nodeAt(steady, 1 - 1e-7).x, 1 - low, 1e-6);
        COMPARE_NEAR(nodeAt(followScene(square + "'follow': {'smooth': 2, 'from': 5}", loop), 1).x, 5, 1e-9);
    }

    void followsOneBriefImpact()
    {
        const Scene scene = followScene(R"('follow': {'spring': {'stiffness': 100, 'damping': 2}}, 'impacts': 0.1,
        'gain': 5000, 'curve': {'bounce': {'height': 10, 'gravity': 20, 'restitution': 0}})");
        const auto pulse = [](double t) { return t < 0.1 ? 2500 * (1 + std::cos(std::numbers::pi * t / 0.1)) : 0; };
        COMPARE_NEAR(nodeAt(scene, 1.2).x, integrateSpring(100, 2, pulse, {}, 0, 0.2).x, 5);
    }

    void refusesATargetTooBusyToFollow()
    {
        const QString error = errorOf(
            [] { return followScene("'follow': {'smooth': 1}, 'curve': {'wave': {'shape': 'saw', 'period': 1e-6}}"); });
        VERIFY_MENTIONS(error, "animations[0].tracks[0].follow: its target changes too often");
    }
};

FLIPTWEEN_SUITE(FollowTest)
#include "follow_test.moc"
