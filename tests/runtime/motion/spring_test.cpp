#include "tests/runtime/scenes.h"

#include <fliptween/follower.h>

using namespace fliptween;
using namespace fliptween::test;

class SpringTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void matchesSciPy_data() { addReferenceRows("springs"); }
    void matchesSciPy()
    {
        QFETCH(QJsonObject, reference);
        QFETCH(double, tolerance);
        const auto number = [&](const char *key) { return reference[key].toDouble(); };
        const auto times = numbersOf(reference["t"]);
        const auto values = numbersOf(reference["value"]);
        const auto speeds = numbersOf(reference["speed"]);
        for (std::size_t i = 0; i < times.size(); ++i) {
            Follower follower(Spring{number("stiffness"), number("damping"), number("mass")}, number("from"),
                              number("velocity"));
            follower.retarget(number("to"));
            follower.advance(times[i]);
            COMPARE_NEAR(follower.value(), values[i], tolerance);
            COMPARE_NEAR(follower.velocity(), speeds[i], tolerance);
        }
    }

    void convertsDurationAndBounce()
    {
        const double period = 2 * std::numbers::pi / 10;
        for (const auto &row : {std::pair(0.0, 20.0), {0.25, 15}, {1, 0}, {-0.5, 40}}) {
            const Spring spring = Spring::fromDuration(period, row.first);
            COMPARE_NEAR(spring.stiffness, 100, 1e-9);
            COMPARE_NEAR(spring.damping, row.second, 1e-9);
            const Spring heavy{400, 4 * row.second, 4};
            COMPARE_NEAR(heavy.duration(), period, 1e-12);
            COMPARE_NEAR(heavy.bounce(), row.first, 1e-12);
        }
    }

    void settlesAndOvershootsAsIntegrated()
    {
        for (const double damping : {3.0, 10.0, 19.0, 19.9999, 20.0, 35.0}) {
            for (const Vec2 start : {Vec2{1, 0}, {0, 5}, {0.3, -20}, {0.005, 0}}) {
                Vec2 state = start;
                double lastOutside = 0;
                double lowest = 0;
                for (int ms = 1; ms <= 3500; ++ms) {
                    state = integrateSpring(100, damping, [](double) { return 0.0; }, state, 0, 0.001);
                    lastOutside = std::abs(state.x) > 0.01 ? ms * 0.001 : lastOutside;
                    lowest = std::min(lowest, state.x);
                }
                const Spring spring{100, damping, 1};
                Follower follower(spring, start.x, start.y);
                follower.retarget(0);
                COMPARE_NEAR(follower.timeToSettle(0.01), lastOutside, 0.001);
                if (start == Vec2{1, 0}) {
                    COMPARE_NEAR(spring.settleTime(), lastOutside, 0.001);
                    COMPARE_NEAR(spring.overshoot(), -lowest, 1e-4);
                }
            }
        }
        QVERIFY(std::isinf(Spring{100, 0, 1}.settleTime()));
    }

    void smoothingClosesExponentially()
    {
        Follower follower(Smoothing{std::numbers::ln2}, 0);
        follower.retarget(8);
        follower.advance(2);
        follower.advance(-1);
        COMPARE_NEAR(follower.value(), 6, 1e-12);
        COMPARE_NEAR(follower.velocity(), 2 * std::numbers::ln2, 1e-12);
        COMPARE_NEAR(follower.timeToSettle(0.25), 3, 1e-12);
    }

    void aFollowerKeepsMomentumAtAnyFrameRate()
    {
        const Vec2 halfway = integrateSpring(120, 6, [](double) { return 10.0; }, {}, 0, 0.2);
        const Vec2 end = integrateSpring(120, 6, [](double) { return -4.0; }, halfway, 0, 0.2);
        for (const int frames : {1, 3, 48}) {
            Follower follower(Spring{120, 6, 1});
            for (int i = 0; i < 2 * frames; ++i) {
                follower.retarget(i < frames ? 10 : -4);
                follower.advance(0.2 / frames);
            }
            COMPARE_NEAR(follower.value(), end.x, 1e-9);
            COMPARE_NEAR(follower.velocity(), end.y, 1e-8);
        }
    }

    void aTweenArrivesOnTimeThoughRetargetedEveryFrame()
    {
        Tween tween(1, Easing("easeInQuad"), 2);
        QCOMPARE(tween.timeLeft(), 0.0);
        for (int frame = 1; frame <= 60; ++frame) {
            tween.retarget(12);
            tween.advance(1.0 / 60);
            COMPARE_NEAR(tween.value(), 2 + 10 * frame * frame / 3600.0, 1e-9);
        }
        QCOMPARE(tween.timeLeft(), 0.0);
        QCOMPARE(tween.velocity(), 0.0);
    }

    void aTweenTurnsWithoutAKink()
    {
        Tween tween(2);
        tween.retarget(20);
        tween.advance(1);
        tween.retarget(-10);
        COMPARE_NEAR(tween.value(), 10, 1e-9);
        tween.advance(1e-4);
        COMPARE_NEAR((tween.value() - 10) / 1e-4, 10, 1e-3);
        tween.advance(0.5 - 1e-4);
        COMPARE_NEAR(tween.value(), (15 + 5) / 2.0, 1e-6); // Halfway from coasting to the new trip.
        tween.advance(1);
        COMPARE_NEAR(tween.value(), -5, 1e-9);
        tween.advance(5);
        QCOMPARE(tween.value(), -10.0);
    }

    void aStepIsNoSpeed()
    {
        Tween tween(1, Easing("steps(2)"));
        tween.retarget(10);
        tween.advance(0.5);
        QCOMPARE(tween.value(), 5.0);
        QCOMPARE(tween.velocity(), 0.0);
    }

    void refusesNumbersOutOfRange()
    {
        for (const Spring spring : {Spring{0, 1, 1}, {1, -1, 1}, {1, 1, 0}, Spring::fromDuration(0, 0)})
            VERIFY_MENTIONS(errorOf([&] { return Follower(spring); }), "spring");
        VERIFY_MENTIONS(errorOf([] { return Follower(Smoothing{0}); }), "rate");
        VERIFY_MENTIONS(errorOf([] { return Tween(0); }), "duration");
        Follower follower(Spring{}, 3);
        Tween tween(1, {}, 3);
        for (const double bad : {qQNaN(), qInf()}) {
            VERIFY_MENTIONS(errorOf([&] { follower.retarget(bad); }), "finite");
            VERIFY_MENTIONS(errorOf([&] { follower.advance(bad); }), "finite");
            VERIFY_MENTIONS(errorOf([&] { tween.retarget(bad); }), "finite");
            VERIFY_MENTIONS(errorOf([&] { tween.advance(bad); }), "finite");
        }
        QCOMPARE(follower.value(), 3.0);
        QCOMPARE(tween.value(), 3.0);
    }
};

FLIPTWEEN_SUITE(SpringTest)
#include "spring_test.moc"
