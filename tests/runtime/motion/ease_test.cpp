#include "tests/runtime/scenes.h"

#include "runtime/motion/ease.h"

#include <fliptween/easing.h>

using namespace fliptween;
using namespace fliptween::test;

namespace {

void compareEase(const QJsonObject &reference, double tolerance)
{
    const std::string text = reference["easing"].toString().toStdString();
    const Easing easing(text);
    const auto times = numbersOf(reference["t"]);
    const auto values = numbersOf(reference["value"]);
    for (std::size_t i = 0; i < times.size(); ++i)
        COMPARE_NEAR(easing(times[i]), values[i], tolerance);
    QVERIFY(parseEase(easeText(parseEase(text))) == parseEase(text));
}

} // namespace

class EaseTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aGapTooSmallToDivideByIsAJump()
    {
        QCOMPARE(easeSlope(parseEase("cubic-bezier(1e-320, -0.5, 0.7, 1.2)"), End::First), 0);
        QCOMPARE(applyEase(parseEase("linear(0 0%, 1 1e-320%)"), 0.5), 1);
    }

    void matchesChromium_data() { addReferenceRows("css_easing"); }
    void matchesChromium()
    {
        QFETCH(QJsonObject, reference);
        QFETCH(double, tolerance);
        compareEase(reference, tolerance);
    }

    void matchesEasingsNet_data() { addReferenceRows("penner"); }
    void matchesEasingsNet()
    {
        QFETCH(QJsonObject, reference);
        QFETCH(double, tolerance);
        compareEase(reference, tolerance);
    }

    void refusesWhatChromiumRefuses()
    {
        const QJsonArray texts = referenceTable("css_easing").value("invalid").toArray();
        QVERIFY(!texts.isEmpty());
        for (const auto &text : texts)
            QVERIFY2(errorOf([&] { return Easing(text.toString().toStdString()); }).contains("is not an ease"),
                     qPrintable(text.toString()));
    }

    void refusesParametersOutOfRange()
    {
        for (const auto &row : {std::pair("spring(1)", "bounce"),
                                {"spring(-0.1)", "bounce"},
                                {"spring", "no ease has"},
                                {"easeOutBack(-1)", "overshoot"},
                                {"easeOutBack(1, 2)", "takes 1 number"},
                                {"easeInElastic(0.5)", "amplitude"},
                                {"easeInElastic(1, 0)", "period"},
                                {"easeOutBounce(1.5)", "restitution"},
                                {"easeOutBounce(0.5, 33)", "count"},
                                {"easeOutBounce(0.5, 1.5)", "count"},
                                {"easeOutQuad(2)", "no parameters"},
                                {"hold hold", "character 6"}})
            VERIFY_MENTIONS(errorOf([&] { return Easing(row.first); }), row.second);
    }

    void writesOneSpelling()
    {
        for (const auto &row : {std::pair(" EASEoutQuad ", "easeOutQuad"),
                                {"easeOutBack(1.70158)", "easeOutBack"},
                                {"easeOutBack( 2.50 )", "easeOutBack(2.5)"},
                                {"easeInElastic(2)", "easeInElastic(2, 0.3)"},
                                {"easeInOutBounce(.6,4)", "easeInOutBounce(0.6, 4)"},
                                {"spring(0.4)", "spring(0.4)"},
                                {"cubic-bezier(0,0,.58,1)", "ease-out"},
                                {"steps(3,start)", "steps(3, jump-start)"},
                                {"linear(0,.2,1)", "linear(0 0%, 0.2 50%, 1 100%)"},
                                {"hold", "hold"},
                                {"bezier", "bezier"}}) {
            QCOMPARE(qText(easeText(parseEase(row.first))), row.second);
            QVERIFY(parseEase(row.first) == parseEase(row.second));
        }
    }

    void clampsProgress()
    {
        for (const char *text : {"bezier", "linear", "hold", "spring(0)", "spring(0.9)", "easeInOutBack(4)",
                                 "easeOutElastic(3, 0.2)", "easeInBounce(1, 32)", "easeOutBounce(0)"}) {
            const Easing easing(text);
            for (const double before : {-5.0, 0.0, qQNaN()})
                COMPARE_NEAR(easing(before), 0, 1e-12);
            for (const double after : {1.0, 7.0})
                COMPARE_NEAR(easing(after), 1, 1e-12);
        }
        QCOMPARE(Easing()(0.3), 0.3);
        QCOMPARE(Easing("hold")(0.999), 0.0);
        QCOMPARE(Easing("bezier")(0.25), 5.0 / 32);
    }

    void backDipsByItsOvershoot()
    {
        // u²((s + 1)u - s) is least at u = 2s / 3(s + 1), where it is -4s³ / 27(s + 1)².
        COMPARE_NEAR(Easing("easeInBack(3)")(0.5), -0.25, 1e-12);
        COMPARE_NEAR(Easing("easeOutBack(3)")(0.5), 1.25, 1e-12);
        COMPARE_NEAR(Easing("easeInOutBack(2)")(0.25), 0.25 * (4.05 * 0.5 - 3.05) / 2, 1e-12);
    }

    void elasticRingsWithItsAmplitudeAndPeriod()
    {
        // An amplitude of 2 gives a phase of 30 degrees, so a sixth of a period on is a crest.
        const Easing easing("easeOutElastic(2, 0.6)");
        COMPARE_NEAR(easing(0.1), 1 - 2 * 0.5, 1e-12);
        COMPARE_NEAR(easing(0.25), 1, 1e-12);
        COMPARE_NEAR(easing(0.4), 1 + 2.0 / 16, 1e-12);
    }

    void bounceLandsItsCountOfRebounds()
    {
        // A fall of 1, then flights of 1.2 and 0.72.
        const Easing easing("easeOutBounce(0.6, 2)");
        const double total = 2.92;
        COMPARE_NEAR(easing(0.5 / total), 0.25, 1e-12);
        COMPARE_NEAR(easing(1 / total), 1, 1e-12);
        COMPARE_NEAR(easing(1.6 / total), 1 - 0.36, 1e-12);
        COMPARE_NEAR(easing(2.56 / total), 1 - 0.36 * 0.36, 1e-12);
    }

    void springIsAStepResponse()
    {
        for (const double bounce : {0.0, 0.3, 0.8}) {
            const double frequency = 7 / (1 - bounce);
            const auto response = [&](double u) {
                return integrateSpring(frequency * frequency, 14, [](double) { return 1.0; }, {}, 0, u).x;
            };
            const Easing easing(QString("spring(%1)").arg(bounce).toStdString());
            for (const double u : {0.1, 0.35, 0.8})
                COMPARE_NEAR(easing(u), response(u) + u * (1 - response(1)), 1e-9);
        }
    }
};

FLIPTWEEN_SUITE(EaseTest)
#include "ease_test.moc"
