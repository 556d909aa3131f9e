#include "tests/runtime/scenes.h"

#include "runtime/motion/angle.h"
#include "runtime/motion/ease.h"

#include <fliptween/easing.h>

#include <random>

using namespace fliptween;
using namespace fliptween::test;

namespace {

long double deCasteljau(long double first, long double second, long double s)
{
    const auto mix = [s](long double a, long double b) { return a + (b - a) * s; };
    const long double middle = mix(first, second);
    return mix(mix(mix(0, first), middle), mix(middle, mix(second, 1)));
}

double bisectedEase(const ease::CubicBezier &e, double u)
{
    long double low = 0;
    long double high = 1;
    for (int i = 0; i < 48; ++i) {
        const long double middle = (low + high) / 2;
        (deCasteljau(e.x1, e.x2, middle) < u ? low : high) = middle;
    }
    return static_cast<double>(deCasteljau(e.y1, e.y2, (low + high) / 2));
}

/// The largest error of the four ways to one shape: an `Easing`, the bare ease, keys that name the
/// ease, and keys with those handles, sampled together.
double worstBezierError(const ease::CubicBezier &e, const std::vector<double> &times)
{
    const auto number = [](double value) { return QString::number(value, 'g', 17).toStdString(); };
    const Easing easing(easeText(e));
    const NamedCurve eased =
        curveOf("'keys': [{'time': 0, 'value': 0, 'ease': '" + easeText(e) + "'}, {'time': 1, 'value': 1}]");
    std::vector<double> handled(times.size());
    curveOf("'keys': [{'time': 0, 'value': 0, 'out': [" + number(e.x1) + ", " + number(e.y1)
            + "]}, {'time': 1, 'value': 1, 'in': [" + number(e.x2 - 1) + ", " + number(e.y2 - 1) + "]}]")
        .sample(times, handled);

    double worst = 0;
    for (std::size_t i = 0; i < times.size(); ++i) {
        const double expected = bisectedEase(e, times[i]);
        for (const double value : {easing(times[i]), applyEase(e, times[i]), eased(times[i]), handled[i]})
            worst = std::isnan(value) ? 1 : std::max(worst, std::abs(value - expected));
    }
    return worst;
}

} // namespace

class BezierTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void matchesBisectionOnRandomHandles()
    {
        std::mt19937_64 random(1);
        std::uniform_real_distribution<double> share(0, 1);
        std::uniform_real_distribution<double> height(-1, 2);
        double worst = 0;
        for (int curve = 0; curve < 600; ++curve) {
            const ease::CubicBezier e{share(random), height(random), share(random), height(random)};
            std::vector<double> times(32);
            std::ranges::generate(times, [&] { return share(random); });
            worst = std::max(worst, worstBezierError(e, times));
        }
        qInfo("largest error: %.2g", worst);
        COMPARE_NEAR(worst, 0, 1e-8);
    }

    void matchesBisectionAtVerticalTangents()
    {
        // They lie at the start, the middle or the end. A time within 1e-9 of a key counts as at it.
        std::vector<double> times{0, 0.5, 1};
        for (int power = 2; power < 54; ++power) {
            const double gap = std::ldexp(1, -power);
            times.insert(times.end(), {gap, 0.5 - gap, 0.5 + gap, 1 - std::max(gap, 2e-9)});
        }
        double worst = 0;
        for (const double x1 : {0.0, 1e-9, 0.01, 0.999, 1.0}) {
            for (const double x2 : {0.0, 0.001, 0.99, 1 - 1e-9, 1.0}) {
                worst = std::max(worst, worstBezierError({x1, 0, x2, 1}, times));
                worst = std::max(worst, worstBezierError({x1, 1, x2, 0}, times));
            }
        }
        qInfo("largest error: %.2g", worst);
        COMPARE_NEAR(worst, 0, 1e-5);
    }

    void unitVectorsMatchTheCLibrary()
    {
        for (int i = -5000; i <= 5000; ++i) {
            const double degrees = i * 0.173;
            const long double radians = degrees * std::numbers::pi_v<long double> / 180;
            COMPARE_NEAR(unitVector(degrees).x, static_cast<double>(std::cos(radians)), 2e-15);
            COMPARE_NEAR(unitVector(degrees).y, static_cast<double>(std::sin(radians)), 2e-15);
        }
        QVERIFY(unitVector(-90) == (Vec2{0, -1}));
        QVERIFY(unitVector(360e12 + 180) == (Vec2{-1, 0}));
        COMPARE_NEAR(std::hypot(unitVector(1e300).x, unitVector(1e300).y), 1, 1e-15);
    }
};

FLIPTWEEN_SUITE(BezierTest)
#include "bezier_test.moc"
