#include "authoring/edit/curves/eases.h"
#include "authoring/edit/curves/stroke.h"
#include "authoring/edit/curves/stroke_match.h"
#include "runtime/compiled/key_spline.h"
#include "tests/authoring/projects.h"
#include "tests/support/dice.h"

#include <numbers>

using namespace fliptween;
using namespace fliptween::edit;
using namespace fliptween::test;

class StrokeTest : public QObject {
    Q_OBJECT

    static double uniform(Dice &dice) { return dice.roll(-1000, 1000) / 1000.0; }

    /// At 120 points a second.
    static std::vector<Vec2> sampled(const TimeFunction &hand, double length)
    {
        std::vector<Vec2> points;
        for (int i = 0; i <= qRound(120 * length); ++i)
            points.push_back({i / 120.0, hand(i / 120.0)});
        return points;
    }

    /// A tremor of 6 to 12 Hz and 2% of a range of 100, with 1% of jitter on top.
    static TimeFunction shaky(const TimeFunction &meant, Dice &dice)
    {
        return [&dice, meant, rate = 9 + 3 * uniform(dice), phase = 3 * uniform(dice)](double time) {
            return meant(time) + 2 * std::sin(2 * std::numbers::pi * rate * time + phase) + uniform(dice);
        };
    }

    static TimeFunction curveOf(std::vector<Key> keys)
    {
        return [spline = KeySpline(KeyedCurve{std::move(keys)})](double time) { return spline.at(time); };
    }

private Q_SLOTS:
    void aShakyArcTakesFewKeysAndStaysWithinTwoPercent()
    {
        const std::array<TimeFunction, 3> arcs{[](double t) { return 100 * t * (2 - t); },
                                               [](double t) { return 100 * std::sin(std::numbers::pi * t / 2); },
                                               [](double t) { return 50 - 50 * std::cos(std::numbers::pi * t); }};
        for (int seed = 0; seed < 30; ++seed) {
            Dice dice(seed);
            const TimeFunction &arc = arcs.at(static_cast<std::size_t>(seed % 3));
            const std::vector<Key> keys = fitStroke(sampled(shaky(arc, dice), 2), {.precision = 0.4});
            QVERIFY2(keys.size() <= 8, qPrintable(QString("seed %1: %2 keys").arg(seed).arg(keys.size())));
            COMPARE_NEAR(largestGap(curveOf(keys), arc, 0, 2), 0, 2);
        }
    }

    void theSliderGoesFromFaithfulToSmooth()
    {
        const TimeFunction wobbly = [](double t) { return 100 * t * (2 - t) + 3 * std::sin(6 * std::numbers::pi * t); };
        const auto fit = [&](double smoothness) {
            return fitStroke(sampled(wobbly, 2), {.precision = 0.4, .smoothness = smoothness});
        };
        COMPARE_NEAR(largestGap(curveOf(fit(0)), wobbly, 0, 2), 0, 0.7);
        QCOMPARE(fit(1).size(), 2U);
        QVERIFY(fit(0).size() > fit(0.5).size());
    }

    void anImpactStaysSharp()
    {
        const TimeFunction hops = [](double t) { return 400 * std::fmod(t, 1) * (1 - std::fmod(t, 1)); };
        Dice dice(1);
        const std::vector<Key> keys = fitStroke(sampled(shaky(hops, dice), 2), {.precision = 0.4});
        QCOMPARE(keys.size(), 3U);
        QCOMPARE(keys[1].time, 1.0);
        COMPARE_NEAR(largestGap(curveOf(keys), hops, 0, 2), 0, 2.5);
    }

    void aStrokeOfTwoPointsIsAStraightLine()
    {
        for (const double length : {0.002, 0.02, 1.0, 600.0}) {
            const std::vector<Key> keys =
                fitStroke(std::array{Vec2{0.5, 1e6}, Vec2{0.5 + length, 1e6 + 50}}, {.precision = 0.1});
            QCOMPARE(keys.size(), 2U);
            COMPARE_NEAR(curveOf(keys)(0.5 + length / 4), 1e6 + 12.5, 0.05);
        }
    }

    void aNoisySpringIsRecognised()
    {
        for (int seed = 0; seed < 14; ++seed) {
            // The step response of a damped oscillator, with noise whose standard deviation is 2% of the step.
            Dice dice(seed);
            const double bounce = 0.2 + 0.1 * (seed % 7);
            const double damping = 1 - bounce;
            const double decay = seed < 7 ? 7 : 4;
            const double swing = decay * std::sqrt(1 - damping * damping) / damping;
            const auto spring = [&](double t) {
                return 120 - 100 * std::exp(-decay * t) * (std::cos(swing * t) + decay / swing * std::sin(swing * t))
                       + 2 * std::sqrt(3) * uniform(dice);
            };
            const auto match = matchStroke(sampled(spring, 1.25), 3);
            QVERIFY(match);
            QVERIFY2(std::holds_alternative<ease::Spring>(match->ease), easeText(match->ease).c_str());
            COMPARE_NEAR(std::get<ease::Spring>(match->ease).bounce, bounce, 0.05);
            COMPARE_NEAR(match->to.y, 120, 2);
        }
    }

    void aDroppedBallIsRecognised()
    {
        // It falls for 0.4 s, and keeps 0.6 of its speed through three rebounds.
        const auto ball = [](double t) {
            double half = 0.4;
            for (double crest = 0; half > 0.08; crest += half * 1.6, half *= 0.6) {
                if (t < crest + half)
                    return 625 * (half * half - (t - crest) * (t - crest));
            }
            return 0.0;
        };
        const auto match = matchStroke(sampled(ball, 1.5), 1.5);
        QVERIFY(match && std::holds_alternative<ease::Bounce>(match->ease));
        COMPARE_NEAR(std::get<ease::Bounce>(match->ease).restitution, 0.6, 0.02);
    }

    void aNamedEasingIsRecognisedAndAnArcIsNone()
    {
        const auto match = matchStroke(sampled([](double t) { return 100 * (1 - std::pow(1 - t, 3)); }, 1), 1);
        QVERIFY(match);
        QCOMPARE(match->ease, Ease(ease::Classic{ease::Side::Out, ease::Family::Cubic}));
        QVERIFY(!matchStroke(sampled([](double t) { return 100 * t * (2 - t); }, 2), 2));
        QVERIFY(!matchStroke(sampled([](double) { return 5.0; }, 2), 2));
    }
};

FLIPTWEEN_SUITE(StrokeTest)
#include "stroke_test.moc"
