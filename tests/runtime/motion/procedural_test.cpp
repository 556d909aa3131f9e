#include "tests/runtime/scenes.h"

using namespace fliptween;
using namespace fliptween::test;

namespace {

/// Lands at 1, 2, 2.5 and 2.75 s, at 20, 10, 5 and 2.5 px/s.
constexpr auto droppedBall = "'bounce': {'height': 10, 'gravity': 20, 'restitution': 0.5, 'restSpeed': 2}";

NamedCurve formulaOf(const std::string &text)
{
    return curveOf("'formula': '" + text + "'");
}

} // namespace

class ProceduralTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void wavesRunFromZeroToOne()
    {
        using Values = std::array<double, 4>;
        for (const auto &row : {std::pair("sine", Values{0, 0.5, 1, 0.5}),
                                {"triangle", {0, 0.5, 1, 0.5}},
                                {"saw", {0, 0.25, 0.5, 0.75}},
                                {"square", {0, 0, 1, 1}}}) {
            const NamedCurve wave = curveOf("'wave': {'period': 0.4, 'shape': '" + std::string(row.first) + "'}");
            // Tenths are not exact, so this also shows that rounding moves no edge.
            for (int i = -8; i < 400; ++i)
                COMPARE_NEAR(wave(i * 0.1), row.second.at(static_cast<std::size_t>(i + 8) % 4), 1e-9);
        }
        COMPARE_NEAR(curveOf("'wave': {'shape': 'sine'}")(1.0 / 6), 0.25, 1e-12);
        COMPARE_NEAR(curveOf("'wave': {'shape': 'triangle', 'ease': 'easeInQuad'}")(0.9), 0.04, 1e-12);
    }

    void noiseMatchesItsDefinition_data() { addReferenceRows("noise"); }
    void noiseMatchesItsDefinition()
    {
        QFETCH(QJsonObject, reference);
        QFETCH(double, tolerance);
        const NamedCurve noise = curveOf(QString("'noise': {'seed': %1, 'frequency': %2}")
                                             .arg(reference["seed"].toInteger())
                                             .arg(reference["frequency"].toDouble())
                                             .toStdString());
        const auto times = numbersOf(reference["t"]);
        const auto values = numbersOf(reference["value"]);
        for (std::size_t i = 0; i < times.size(); ++i)
            COMPARE_NEAR(noise(times[i]), values[i], tolerance);
    }

    void formulasFollowTheGrammar()
    {
        for (const auto &row : {std::pair("1 + 2 * 3", 7.0),
                                {"(1 + 2) * 3", 9},
                                {"8 - 3 - 2", 3},
                                {"8 / 4 / 2", 1},
                                {"2 ^ 3 ^ 2", 512},
                                {"-2 ^ 2", -4},
                                {"2 ^ -1", 0.5},
                                {"2 -1", 1},
                                {"--t", 3},
                                {"+t", 3},
                                {"-1 % 3", 2},
                                {"7 % 4 * 2", 6},
                                {".5e1 * t", 15},
                                {"width - height", 100},
                                {"1 / (t - 3)", 0},
                                {"sqrt(-1)", 0}})
            COMPARE_NEAR(formulaOf(row.first)(3), row.second, 1e-12);
    }

    void formulasHaveEveryFunction()
    {
        for (const auto &row : {std::pair("abs(-2)", 2.0),
                                {"acos(0) / pi", 0.5},
                                {"asin(0.5) / pi", 1.0 / 6},
                                {"atan(1) / pi", 0.25},
                                {"atan2(1, -1) / pi", 0.75},
                                {"ceil(-1.5)", -1},
                                {"clamp(5, 1, 3)", 3},
                                {"cos(pi / 3)", 0.5},
                                {"cosh(ln(2))", 1.25},
                                {"exp(1)", std::numbers::e},
                                {"floor(-1.5)", -2},
                                {"fract(-0.25)", 0.75},
                                {"hypot(3, 4)", 5},
                                {"lerp(2, 4, 1.5)", 5},
                                {"log(exp(2))", 2},
                                {"log10(1000)", 3},
                                {"log2(8)", 3},
                                {"max(1, 2)", 2},
                                {"min(1, 2)", 1},
                                {"mod(1, -3)", -2},
                                {"pingpong(7, 5)", 3},
                                {"pow(2, 5)", 32},
                                {"round(-2.5)", -3},
                                {"sign(-4) + sign(0)", -1},
                                {"sin(pi / 6)", 0.5},
                                {"sinh(ln(2))", 0.75},
                                {"smoothstep(0, 4, 1)", 5.0 / 32},
                                {"sqrt(9)", 3},
                                {"step(2, 2) - step(2, 1)", 1},
                                {"tan(pi / 4)", 1},
                                {"tanh(ln(2))", 0.6}})
            COMPARE_NEAR(formulaOf(row.first)(0), row.second, 1e-12);
    }

    void badFormulasSayWhy()
    {
        for (const auto &row : {std::pair("1,5*t", "decimals take a point"),
                                {"2t", "operator at character 2"},
                                {"", "expected a value"},
                                {"1 +", "at the end"},
                                {"Sin(t)", "unknown name"},
                                {"min(1)", "takes 2 values"},
                                {"sin t", "character 5"},
                                {"1e99", "too large"}})
            VERIFY_MENTIONS(errorOf([&] { return formulaOf(row.first); }), row.second);
        VERIFY_MENTIONS(errorOf([] { return formulaOf(std::string(100, '-') + "1"); }), "nested too deeply");
    }

    void aBallFallsReboundsAndRests()
    {
        const NamedCurve ball = curveOf(droppedBall);
        for (const auto &row : {std::pair(-1.0, 10.0),
                                {0, 10},
                                {0.5, 7.5},
                                {1, 0},
                                {1.5, 2.5},
                                {2, 0},
                                {2.25, 0.625},
                                {2.625, 0.15625},
                                {2.8, 0},
                                {1e6, 0}})
            COMPARE_NEAR(ball(row.first), row.second, 1e-9);
    }

    void aBallTakesExtremeRestitutions()
    {
        const auto ball = [](const std::string &restitution) {
            return curveOf("'bounce': {'height': 10, 'gravity': 20, 'restitution': " + restitution + "}");
        };
        QCOMPARE(ball("0")(1.1), 0.0);
        COMPARE_NEAR(ball("1")(2000), 10, 1e-9);
        COMPARE_NEAR(ball("0.5")(2.8125), 10.0 / 256, 1e-9);
        QCOMPARE(ball("0.5")(3), 0.0); // The sum of all its flights.
    }

    void impactsPulseInProportionToSpeed()
    {
        const Scene scene =
            sceneOf(oneTrack("'property': 'x', 'impacts': 0.2, 'curve': {" + std::string(droppedBall) + "}"));
        for (const auto &row : {std::pair(0.99, 0.0),
                                {1, 1},
                                {1.1, 0.5},
                                {1.2, 0},
                                {1.9, 0},
                                {2, 0.5},
                                {2.6, 0.125},
                                {2.75, 0.125},
                                {3, 0}})
            COMPARE_NEAR(nodeAt(scene, row.first).x, row.second, 1e-9);
    }

    void impactsFireEvents()
    {
        Player player(sceneOf(oneTrack("'property': 'y', 'impactEvent': 'thud', 'speed': 2, 'delay': 1, 'curve': {"
                                       + std::string(droppedBall) + "}")));
        player.play("a");
        QCOMPARE(stepText(player, 1.49), "");
        const auto events = player.advance(0.01);
        QCOMPARE(eventsText(events), "thud");
        QCOMPARE(qText(events[0].node), "n");
        QCOMPARE(stepText(player, 10), "thud thud thud");
    }

    void faintImpactsAreSilent()
    {
        Player player(sceneOf(oneTrack(R"('property': 'y', 'impactEvent': 'thud',
        'curve': {'bounce': {'height': 10, 'gravity': 20, 'restitution': 0.5}})")));
        player.play("a");
        QCOMPARE(player.advance(10).size(), 10U); // 1/512 is the last strength above a thousandth.
    }
};

FLIPTWEEN_SUITE(ProceduralTest)
#include "procedural_test.moc"
