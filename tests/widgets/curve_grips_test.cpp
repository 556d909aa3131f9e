#include "tests/widgets/graph_driver.h"
#include "widgets/common/row_list.h"
#include "widgets/curves/curve_painter.h"

#include <QtWidgets>

using namespace fliptween;
using edit::GripKind;
using test::Driver;

class CurveGripsTest : public QObject {
    Q_OBJECT

    struct Grips : test::GraphDriver {
        explicit Grips(const QString &track) : GraphDriver(R"({"property": "x", )" + track + '}') {}

        QPointF grip(GripKind kind) const
        {
            for (const CurveControl &control : canvas->controls()) {
                if (const auto *found = std::get_if<edit::Grip>(&control.kind); found && found->kind == kind)
                    return control.at;
            }
            throw std::runtime_error("the curve has no such grip");
        }
        QPointF atValue(GripKind kind, double value) const { return {grip(kind).x(), at(0, value).y()}; }
        QPointF atTime(GripKind kind, double time) const { return {at(time, 0).x(), grip(kind).y()}; }
        template<class Kind>
        const Kind &source() const
        {
            return std::get<Kind>(project().curveOf(track(0))->source);
        }
    };

    static QString wave() { return R"("curve": {"wave": {"shape": "sine", "period": 0.4}}, "gain": 10)"; }
    /// It lands at 0.2 s.
    static QString ball() { return R"("curve": {"bounce": {"height": 20, "gravity": 1000, "restitution": 0.6}})"; }
    static QString follower()
    {
        return R"("curve": {"keys": [{"time": 0, "value": 0, "ease": "hold"}, {"time": 0.1, "value": 10}]}, "follow": {"spring": {"duration": 0.25, "bounce": 0.5}})";
    }

private Q_SLOTS:
    void cleanup() { QSettings().clear(); }

    void theNamesOfGripsAtOneSpotKeepApart()
    {
        QImage picture(200, 100, QImage::Format_ARGB32_Premultiplied);
        QPainter painter(&picture);
        for (const double y : {0, 50, 99}) {
            QRegion together;
            for (const GripKind kind : {GripKind::Period, GripKind::Phase}) {
                const CurveControl control{{}, {100, y}, edit::Grip{kind, {}}};
                QRegion alone;
                paintControl(painter, control, Qt::red, alone);
                const QRegion earlier = together;
                paintControl(painter, control, Qt::red, together);
                const QRegion added = together - earlier;
                QCOMPARE(added.rectCount(), 1);
                QCOMPARE(added.boundingRect().size(), alone.boundingRect().size());
                QVERIFY(added.boundingRect().adjusted(-10, -10, 10, 10).contains(control.at.toPoint()));
            }
            QVERIFY(picture.rect().contains(together.boundingRect()));
        }
    }

    void aWavesCrestAndBaseline()
    {
        Grips ui(wave());
        VERIFY_DRAG(ui, ui.canvas, ui.grip(GripKind::Crest), ui.atValue(GripKind::Crest, 6));
        COMPARE_NEAR(ui.x(0.2), 6, 1e-9);
        COMPARE_NEAR(ui.x(0.4), 0, 1e-9);
        VERIFY_DRAG(ui, ui.canvas, ui.grip(GripKind::Baseline), ui.atValue(GripKind::Baseline, 2));
        COMPARE_NEAR(ui.x(0.2), 8, 1e-9);
        COMPARE_NEAR(ui.x(0.4), 2, 1e-9);
    }

    void aWavesPeriodAndPhase()
    {
        Grips ui(wave());
        VERIFY_DRAG(ui, ui.canvas, ui.grip(GripKind::Period), ui.atTime(GripKind::Period, 0.6));
        COMPARE_NEAR(ui.x(0.3), 10, 1e-9);
        VERIFY_DRAG(ui, ui.canvas, ui.grip(GripKind::Phase), ui.atTime(GripKind::Phase, 0.2));
        COMPARE_NEAR(ui.x(0.5), 10, 1e-9);
        COMPARE_NEAR(ui.x(0.8), 0, 1e-9);
    }

    void aPeriodSnapsToWholeCycles()
    {
        Grips ui(wave());
        Driver::drag(ui.canvas, ui.grip(GripKind::Period), ui.atTime(GripKind::Period, 0.335));
        COMPARE_NEAR(ui.source<Wave>().period, 1 / 3.0, 1e-9);
    }

    void aBouncesHeightImpactAndRebound()
    {
        Grips ui(ball());
        VERIFY_DRAG(ui, ui.canvas, ui.grip(GripKind::Height), ui.atValue(GripKind::Height, 16));
        COMPARE_NEAR(ui.x(0), 16, 1e-9);
        COMPARE_NEAR(ui.x(0.2), 0, 1e-6);
        VERIFY_DRAG(ui, ui.canvas, ui.grip(GripKind::FirstImpact), ui.atTime(GripKind::FirstImpact, 0.4));
        COMPARE_NEAR(ui.x(0.2), 12, 1e-6);
        // A quarter of the height is half the speed, so the crest comes half a fall after the impact.
        VERIFY_DRAG(ui, ui.canvas, ui.grip(GripKind::SecondCrest), ui.atValue(GripKind::SecondCrest, 4));
        COMPARE_NEAR(ui.x(0.6), 4, 1e-3);
    }

    void noisesSizeAndPace()
    {
        Grips ui(R"("curve": {"noise": {"frequency": 6}}, "gain": 10)");
        const double before = ui.x(0.3);
        const double farthest = ui.canvas->valueMap(ui.track(0).id)->toValue(ui.grip(GripKind::Size).y());
        VERIFY_DRAG(ui, ui.canvas, ui.grip(GripKind::Size), ui.atValue(GripKind::Size, farthest / 2));
        COMPARE_NEAR(ui.x(0.3) / before, 0.5, 0.04);
        VERIFY_DRAG(ui, ui.canvas, ui.grip(GripKind::Pace), ui.atTime(GripKind::Pace, 1));
        COMPARE_NEAR(ui.source<Noise>().frequency, 3, 0.55);
    }

    void aFollowersOvershootAndSettling()
    {
        Grips ui(follower());
        const auto peak = [&] {
            double highest = 0;
            for (int i = 0; i < 1000; ++i)
                highest = std::max(highest, ui.x(i / 1000.0));
            return highest;
        };
        VERIFY_DRAG(ui, ui.canvas, ui.grip(GripKind::Overshoot), ui.atValue(GripKind::Overshoot, 11));
        COMPARE_NEAR(peak(), 11, 0.05);
        VERIFY_DRAG(ui, ui.canvas, ui.grip(GripKind::Settling), ui.atTime(GripKind::Settling, 0.8));
        COMPARE_NEAR(ui.grip(GripKind::Settling).x(), ui.at(0.8, 0).x(), 1);
        COMPARE_NEAR(ui.x(0.8), 10, 0.11);
        COMPARE_NEAR(peak(), 11, 0.05);
    }

    void theCurveItselfDragsWhileItPlays()
    {
        Grips ui(wave());
        Driver::press(Qt::Key_Space);
        VERIFY_DRAG(ui, ui.canvas, ui.at(0.7, 5), ui.at(0.8, 3));
        QVERIFY(ui.transport.isPlaying());
        COMPARE_NEAR(ui.x(0.3), 8, 1e-9);
    }

    void inTheDopeSheetItDragsInTime()
    {
        Grips ui(wave());
        Driver::press(Qt::Key_C);
        auto *sheet = ui.find<KeyCanvas>("Dope sheet");
        const double y = ui.find<RowList>("Tracks")->rowRect(2).center().y();
        VERIFY_DRAG(ui, sheet, {sheet->axis().toX(0.5), y}, {sheet->axis().toX(0.6), y + 9});
        COMPARE_NEAR(ui.x(0.3), 10, 1e-9);
    }

    void aLockedCurveHasNoGrips()
    {
        Grips ui(wave());
        Driver::press(Qt::Key_L, Qt::ShiftModifier);
        QVERIFY(ui.canvas->controls().empty());
        Driver::drag(ui.canvas, ui.at(0.7, 5), ui.at(0.8, 3));
        QCOMPARE(ui.undoSteps(), 0);
    }
};

FLIPTWEEN_SUITE(CurveGripsTest)
#include "curve_grips_test.moc"
