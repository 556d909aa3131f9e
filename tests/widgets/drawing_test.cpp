#include "tests/support/dice.h"
#include "tests/widgets/graph_driver.h"
#include "widgets/preview/stage_canvas.h"

#include <QtWidgets>

#include <numbers>

using namespace fliptween;
using test::Driver;

class DrawingTest : public QObject {
    Q_OBJECT

    using Hand = std::function<double(double)>;

    /// Two seconds at 60 fps, with an `x` that gives the graph a scale from 0 to 100.
    struct Easel : test::GraphDriver {
        explicit Easel(
            const QString &track =
                R"({"property": "x", "curve": {"keys": [{"time": 0, "value": 0, "ease": "linear"}, {"time": 2, "value": 100}]}})",
            const QString &loop = "once")
            : GraphDriver(track, loop)
        {
            document.apply("Lengthen", [](Project &project, Selection &) {
                project.animations.front().duration = 2;
                project.stage.fps = 60;
            });
            document.undoStack().clear();
            // Time passes only when a test says so.
            transport.findChild<QTimer *>()->blockSignals(true);
            press(Qt::Key_A);
            QCoreApplication::processEvents();
        }

        StageCanvas *stage = find<StageCanvas>("Stage");

        void draw(const Hand &hand, double from, double to) const
        {
            constexpr int moves = 130;
            QPolygonF line;
            for (int i = 0; i <= moves; ++i)
                line << at(std::lerp(from, to, 1.0 * i / moves), hand(std::lerp(from, to, 1.0 * i / moves)));
            pull(canvas, line.front(), line.front());
            for (const QPointF point : line)
                hover(canvas, point);
            release(canvas, line.back());
        }

        /// Plays `frames` frames under the held pointer.
        void perform(const std::function<QPointF(double)> &path, int frames)
        {
            pull(stage, path(0), path(0) + QPointF(5, 0));

            for (int i = 1; i <= frames; ++i) {
                hover(stage, path(i / 60.0));
                transport.advance(1 / (60 * transport.speed()));
            }
        }

        QPointF onStage(double x, double y) const { return stage->toCanvas().map(QPointF(x, y)); }

        double largestGap(const Hand &wanted, double from, double to, Property property = Property::X) const
        {
            double largest = 0;
            for (int i = 0; i <= 200; ++i)
                largest = std::max(largest, std::abs(value(property, std::lerp(from, to, i / 200.0))
                                                     - wanted(std::lerp(from, to, i / 200.0))));
            return largest;
        }
    };

    static double arc(double time) { return 100 * time * (2 - time); }

private Q_SLOTS:
    void cleanup() { QSettings().clear(); }

    void aShakyArcBecomesFewKeysInOneStep()
    {
        Easel ui;
        ui.click("Pencil");
        test::Dice dice(4);
        ui.draw([&](double time) { return arc(time) + 2 * std::sin(53 * time) + dice.roll(-10, 10) / 10.0; }, 0, 2);
        QVERIFY(ui.keys(0).size() <= 8);
        COMPARE_NEAR(ui.largestGap(arc, 0, 2), 0, 2);
        QCOMPARE(ui.undoSteps(), 1);
        QCOMPARE(ui.find<QLabel>("Keys of the take")->text(), QString("%1 keys").arg(ui.keys(0).size()));
    }

    void aStrokeIsLiveAndLeavesTheRestOfTheTrack()
    {
        Easel ui;
        Driver::press(Qt::Key_P);
        Driver::press(Qt::Key_Space);
        VERIFY_DRAG(ui, ui.canvas, ui.at(1.5, 75), ui.at(1, 20));
        QVERIFY(ui.transport.isPlaying());
        COMPARE_NEAR(ui.x(1), 20, 1);
        COMPARE_NEAR(ui.largestGap([](double time) { return 50 * time; }, 1.5, 2), 0, 1e-6);
        COMPARE_NEAR(ui.x(0), 0, 1e-9);
    }

    void thePencilDrawsOverAWave()
    {
        Easel ui(R"({"property": "x", "curve": {"wave": {"shape": "sine", "period": 1}}, "gain": 100})");
        Driver::press(Qt::Key_P);
        ui.draw([](double) { return 0; }, 1, 2);
        COMPARE_NEAR(
            ui.largestGap([](double time) { return time > 1 ? 0 : 50 - 50 * std::cos(2 * std::numbers::pi * time); }, 0,
                          2),
            0, 1.5);
    }

    void theSliderFitsTheStrokeAgain()
    {
        Easel ui;
        Driver::press(Qt::Key_P);
        const Hand wobbly = [](double time) { return 0.9 * arc(time) + 4 * std::sin(6 * std::numbers::pi * time); };
        ui.draw(wobbly, 0, 2);
        ui.enter("Smoothness", "100");
        QCOMPARE(ui.keys(0).size(), 2U);
        QWidget *slider = ui.find("Smoothness slider");
        VERIFY_DRAG(ui, slider, slider->rect().center(), {1, 5});
        COMPARE_NEAR(ui.largestGap(wobbly, 0, 2), 0, 1.5);
        ui.enter("x", "3");
        QVERIFY(!slider->isVisible());
        QVERIFY(ui.find("Exaggerate"));
    }

    void aLoopThatIsDrawnClosedStaysClosedAtEverySmoothness()
    {
        Easel ui(R"({"property": "x", "curve": {"wave": {"shape": "saw", "period": 2}}, "gain": 100})", "loop");
        Driver::press(Qt::Key_P);
        ui.draw([](double time) { return 50 + time + 40 * std::sin(3 * std::numbers::pi * time) * (1 - time / 3); }, 0,
                2);
        for (const char *smoothness : {"0", "60", "100"}) {
            ui.enter("Smoothness", smoothness);
            QCOMPARE(ui.x(2), ui.x(0));
        }
    }

    void aDrawnSpringIsOffered()
    {
        Easel ui;
        Driver::press(Qt::Key_P);
        // A damping ratio of 0.4 is a bounce of 0.6.
        test::Dice dice(2);
        const double swing = 4 * std::sqrt(1 - 0.16) / 0.4;
        ui.draw(
            [&](double t) {
                return 70 - 70 * std::exp(-4 * t) * (std::cos(swing * t) + 4 / swing * std::sin(swing * t))
                       + dice.roll(-24, 24) / 10.0;
            },
            0, 2);
        QVERIFY(ui.find<QToolButton>("Use the easing")->text().startsWith("Use spring"));
        ui.click("Use the easing");
        QVERIFY(ui.keys(0).size() <= 4);
        const auto springs = [](const Key &key) { return std::holds_alternative<ease::Spring>(key.ease); };
        COMPARE_NEAR(std::get<ease::Spring>(std::ranges::find_if(ui.keys(0), springs)->ease).bounce, 0.6, 0.05);
        Driver::press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(std::ranges::none_of(ui.keys(0), springs));
    }

    void withoutATrackThePencilSaysWhatItNeeds()
    {
        Easel ui("");
        Driver::press(Qt::Key_P);
        Driver::drag(ui.canvas, {100, 50}, {300, 80});
        QVERIFY(ui.status().contains("+ Track"));
        QCOMPARE(ui.undoSteps(), 0);
    }

    void aDragIsRecordedAndTheNextLapAddsATurn()
    {
        Easel ui("");
        ui.click("Record");
        ui.choose("Playback speed", "0.25×");
        const Hand slide = [](double time) { return 0.3 * arc(time); };
        ui.perform([&](double time) { return ui.onStage(slide(time), 0.4 * std::sin(9 * time)); }, 120);
        Driver::release(ui.stage, ui.onStage(0, 0));
        QCOMPARE(ui.undoSteps(), 1);
        QCOMPARE(ui.document.animation()->tracks.size(), 1U);
        QVERIFY(ui.keys(0).size() <= 8);
        COMPARE_NEAR(ui.largestGap(slide, 0, 2), 0, 0.6);

        ui.transport.setPlaying(false);
        ui.transport.seek(0);
        const QPointF pivot = ui.stage->gizmo()->pivot();
        const QPointF arm = ui.stage->gizmo()->rotationHandle() - pivot;
        ui.perform([&](double time) { return pivot + QTransform().rotate(45 * time).map(arm); }, 120);
        Driver::release(ui.stage, pivot);
        QCOMPARE(ui.undoSteps(), 2);
        COMPARE_NEAR(ui.largestGap([](double time) { return 45 * time; }, 0, 2, Property::Rotation), 0, 1.8);
        COMPARE_NEAR(ui.largestGap(slide, 0, 2), 0, 0.6);
    }

    void aPerformanceGoesRoundALoopOnce()
    {
        Easel ui("", "loop");
        Driver::press(Qt::Key_P, Qt::ShiftModifier);
        ui.transport.seek(1.5);
        // What the hand does after one lap is not kept.
        const Hand bob = [](double time) { return time > 2 ? 30 : -20 * std::sin(std::numbers::pi * time); };
        ui.perform([&](double time) { return ui.onStage(0, bob(time)); }, 150);
        Driver::release(ui.stage, ui.onStage(0, 0));
        COMPARE_NEAR(ui.largestGap([&](double time) { return bob(std::fmod(time + 0.5, 2)); }, 0, 2, Property::Y), 0,
                     1.2);
        QCOMPARE(ui.value(Property::Y, 0), ui.value(Property::Y, 2));
        QCOMPARE(ui.keys(0).back().time, 2.0);
    }

    void escapeDropsARecording()
    {
        Easel ui("");
        const Project before = ui.snapshot();
        ui.click("Record");
        ui.perform([&](double time) { return ui.onStage(40 * time, 0); }, 30);
        QVERIFY(ui.project() != before);
        Driver::press(Qt::Key_Escape);
        ui.transport.advance(0.1);
        Driver::release(ui.stage, ui.onStage(0, 0));
        QCOMPARE(ui.project(), before);
        QCOMPARE(ui.undoSteps(), 0);
    }
};

FLIPTWEEN_SUITE(DrawingTest)
#include "drawing_test.moc"
