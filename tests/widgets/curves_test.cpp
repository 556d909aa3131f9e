#include "tests/widgets/driver.h"
#include "widgets/common/row_list.h"
#include "widgets/curves/curve_canvas.h"
#include "widgets/inspector/ease_gallery.h"

#include <QtWidgets>

using namespace fliptween;
using test::Driver;

class CurvesTest : public QObject {
    Q_OBJECT

    /// At 10 frames a second: x through three Bézier keys, and rotation through two linear ones.
    struct Graph : Driver {
        explicit Graph(const QString &tracks = {}, const QString &loop = "once")
            : Driver(test::oneNodeWith(!tracks.isEmpty() ? tracks : R"(
                  {"property": "x", "curve": {"keys": [{"time": 0, "value": 0}, {"time": 0.4, "value": 10}, {"time": 0.8, "value": 2}]}},
                  {"property": "rotation", "curve": {"keys": [{"time": 0.2, "value": 90, "ease": "linear"}, {"time": 0.6, "value": -90}]}})",
                                       loop))
        {}

        CurveCanvas *canvas = find<CurveCanvas>("Curves");

        QPointF at(double time, double value, std::size_t index = 0) const
        {
            return {canvas->axis().toX(time), canvas->valueMap(track(index).id)->toY(value)};
        }
        QPointF keyAt(std::size_t key, std::size_t index = 0) const
        {
            return at(keys(index)[key].time, keys(index)[key].number(), index);
        }
        void pick(std::size_t key, Qt::KeyboardModifiers held = {}) const { click(canvas, keyAt(key), held); }
        std::size_t picked() const { return document.selection().keys.size(); }
        double x(double time) const
        {
            return edit::valuesAt(document.compiled(), {document.animation()->id, track(0).node, time})[Property::X];
        }

        QList<QPointF> points(std::size_t index = 0) const
        {
            QList<QPointF> all;
            for (const Key &key : keys(index))
                all << QPointF(key.time, key.number());
            return all;
        }

        template<class Kind>
        QList<QPointF> controls() const
        {
            QList<QPointF> all;
            for (const CurveControl &control : canvas->controls()) {
                if (std::holds_alternative<Kind>(control.kind))
                    all << control.at;
            }
            return all;
        }

        void pickAllOfX() const
        {
            for (std::size_t key = 0; key < 3; ++key)
                pick(key, Qt::ShiftModifier);
        }
    };
    using Points = QList<QPointF>;

private Q_SLOTS:
    void cleanup() { QSettings().clear(); }

    void aKeyDragsAndSnapsToFramesAndRoundValues()
    {
        Graph ui;
        VERIFY_DRAG(ui, ui.canvas, ui.keyAt(1), ui.at(0.52, 6));
        QCOMPARE(ui.points(), (Points{{0, 0}, {0.5, 6}, {0.8, 2}}));
    }

    void shiftLocksAnAxisAndControlFreesTheTime()
    {
        Graph ui;
        ui.pick(1);
        VERIFY_DRAG(ui, ui.canvas, ui.keyAt(1), ui.at(0.7, 9), Qt::ShiftModifier);
        QCOMPARE(ui.points()[1], QPointF(0.7, 10));
        Driver::drag(ui.canvas, ui.keyAt(1), ui.at(0.535, 10), Qt::ControlModifier);
        COMPARE_NEAR(ui.keys(0)[1].time, 0.535, 0.002);
    }

    void aKeyPassesOthersAndReplacesOneThatItLandsOn()
    {
        Graph ui;
        VERIFY_DRAG(ui, ui.canvas, ui.keyAt(1), ui.at(1, 10));
        QCOMPARE(ui.points(), (Points{{0, 0}, {0.8, 2}, {1, 10}}));
        VERIFY_DRAG(ui, ui.canvas, ui.keyAt(2), ui.at(0.8, 10));
        QCOMPARE(ui.points(), (Points{{0, 0}, {0.8, 10}}));
    }

    void clicksAndBoxesSelectAcrossTracks()
    {
        Graph ui;
        ui.pick(0);
        ui.pick(1, Qt::ShiftModifier);
        QCOMPARE(ui.picked(), 2U);
        ui.pick(0, Qt::ControlModifier);
        QCOMPARE(ui.picked(), 1U);

        const QPointF from(ui.at(0.1, 0).x(), 2);
        const QPointF to(ui.at(0.7, 0).x(), ui.canvas->height() - 2);
        Driver::pull(ui.canvas, from, to);
        Driver::press(Qt::Key_Escape);
        Driver::release(ui.canvas, to);
        QCOMPARE(ui.picked(), 1U);
        Driver::drag(ui.canvas, from, to);
        QCOMPARE(ui.picked(), 3U);
        QVERIFY(!ui.document.isModified());

        VERIFY_DRAG(ui, ui.canvas, ui.keyAt(1), ui.at(0.5, 10), Qt::ShiftModifier);
        QCOMPARE(ui.points(1), (Points{{0.3, 90}, {0.7, -90}}));
    }

    void theSelectionScalesAboutAnEdgeTheCentreOrThePlayhead_data()
    {
        QTest::addColumn<QString>("about");
        QTest::addColumn<QList<double>>("times");
        QTest::newRow("edge") << "The Opposite Edge" << QList{0.0, 0.3, 0.6};
        QTest::newRow("centre") << "The Centre" << QList{0.2, 0.4, 0.6};
        QTest::newRow("playhead") << "The Playhead" << QList{0.12, 0.36, 0.6}; // By 0.6, about 0.3.
    }

    void theSelectionScalesAboutAnEdgeTheCentreOrThePlayhead()
    {
        QFETCH(const QString, about);
        QFETCH(const QList<double>, times);
        Graph ui;
        ui.transport.seek(0.3);
        ui.chooseFromMenuBar({"Keys", "Scale About", about});
        ui.pickAllOfX();
        const QPointF grip = *ui.canvas->grip(*ui.canvas->selectionBox(), Qt::RightEdge);
        VERIFY_DRAG(ui, ui.canvas, grip, grip + ui.at(0.6, 0) - ui.at(0.8, 0));
        QCOMPARE(ui.points(), (Points{{times[0], 0}, {times[1], 10}, {times[2], 2}}));
    }

    void valuesScaleFromTheTop()
    {
        Graph ui;
        ui.pickAllOfX();
        const QPointF grip = *ui.canvas->grip(*ui.canvas->selectionBox(), Qt::TopEdge);
        VERIFY_DRAG(ui, ui.canvas, grip, grip + ui.at(0, 5) - ui.at(0, 10));
        COMPARE_NEAR(ui.keys(0)[1].number(), 5, 0.11);
        COMPARE_NEAR(ui.keys(0)[2].number(), ui.keys(0)[1].number() / 5, 1e-9);
    }

    void handlesAreAlignedUntilFreed()
    {
        Graph ui;
        ui.pick(1);
        const auto out = [&] { return ui.controls<HandleControl>()[2]; };
        VERIFY_DRAG(ui, ui.canvas, out(), out() + QPointF(0, 30));
        const Key aligned = ui.keys(0)[1];
        QVERIFY(aligned.out->y < 0);
        COMPARE_NEAR(aligned.in->y / aligned.in->x, aligned.out->y / aligned.out->x, 1e-6);

        Driver::press(Qt::Key_3);
        VERIFY_DRAG(ui, ui.canvas, out(), out() + QPointF(0, 30));
        QCOMPARE(*ui.keys(0)[1].in, *aligned.in);
        ui.choose("Handles", "Automatic");
        QVERIFY(!ui.keys(0)[1].in && !ui.keys(0)[1].out);
    }

    void aKeyAddedOnTheCurveKeepsItsShapeAndOthersTakeTheLastEase()
    {
        Graph ui;
        Driver::doubleClick(ui.canvas, ui.at(0.1, 1.5625));
        QCOMPARE(ui.keys(0).size(), 4U);
        QCOMPARE(ui.undoSteps(), 1);
        for (const double u : {0.1, 0.25, 0.5, 0.9})
            COMPARE_NEAR(ui.x(0.4 * u), 10 * u * u * (3 - 2 * u), 1e-6);

        ui.enter("Easing", "ease-in");
        Driver::doubleClick(ui.canvas, ui.at(0.9, 8));
        QCOMPARE(ui.points().back(), QPointF(0.9, 8));
        QCOMPARE(easeText(ui.keys(0).back().ease), "ease-in");
        ui.transport.seek(0.5);
        Driver::press(Qt::Key_K);
        QCOMPARE(ui.keys(0)[3].time, 0.5);
    }

    void keysReverseFlipNudgeDuplicateAndDelete()
    {
        Graph ui;
        ui.pickAllOfX();
        Driver::press(Qt::Key_R);
        QCOMPARE(ui.points(), (Points{{0, 2}, {0.4, 10}, {0.8, 0}}));
        Driver::press(Qt::Key_R, Qt::ShiftModifier);
        Driver::press(Qt::Key_Right);
        QCOMPARE(ui.points(), (Points{{0.1, 8}, {0.5, 0}, {0.9, 10}}));
        ui.pick(1);
        Driver::press(Qt::Key_Return);
        Driver::typeLine("7/2");
        ui.transport.seek(0.7);
        Driver::press(Qt::Key_D, Qt::ControlModifier);
        QCOMPARE(ui.points(), (Points{{0.1, 8}, {0.5, 3.5}, {0.7, 3.5}, {0.9, 10}}));
        Driver::press(Qt::Key_Delete);
        QCOMPARE(ui.keys(0).size(), 3U);
        QCOMPARE(ui.undoSteps(), 6);
    }

    void keysPasteIntoAnotherTrackAndAnotherProject()
    {
        {
            Graph ui;
            ui.pickAllOfX();
            Driver::press(Qt::Key_C, Qt::ControlModifier);
            ui.clickRow("Tracks", 1);
            Driver::press(Qt::Key_V, Qt::ControlModifier);
            QCOMPARE(ui.points(1), (Points{{0, 0}, {0.2, 90}, {0.4, 10}, {0.6, -90}, {0.8, 2}}));
        }
        Driver other(test::oneNodeWith(""));
        other.transport.seek(0.1);
        Driver::press(Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(other.track(0).property, Property::X);
        QCOMPARE(other.keys(0)[1].time, 0.5);
    }

    void theGalleryPreviewsOnHoverAndAKnobTunes()
    {
        Graph ui;
        ui.pick(0);
        auto *gallery = ui.find<EaseGallery>("Easings");
        Driver::hover(gallery, gallery->tileRect(1).center());
        COMPARE_NEAR(ui.x(0.1), 2.5, 1e-9);
        Driver::hover(gallery, gallery->tileRect(10).center());
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, ui.find("Rebound slider")); // Nothing shifts under the pointer.
        Driver::hover(ui.canvas, {});
        COMPARE_NEAR(ui.x(0.1), 1.5625, 1e-9);
        QCOMPARE(ui.undoSteps(), 0);

        Driver::click(gallery, gallery->tileRect(8).center());
        Driver::hover(ui.canvas, {});
        const QPointF knob = ui.controls<KnobControl>().at(0);
        VERIFY_DRAG(ui, ui.canvas, knob, {knob.x(), ui.at(0, 10.3).y()});
        // Out-back peaks 4 s³ / (27 (s + 1)²) above its target.
        const double s = std::get<ease::Back>(ui.keys(0)[0].ease).overshoot;
        COMPARE_NEAR(4 * s * s * s / (27 * (s + 1) * (s + 1)), 0.03, 0.01);
        QWidget *slider = ui.find("Overshoot slider");
        VERIFY_DRAG(ui, slider, slider->rect().center(), {slider->width() - 1.0, 5});
        QCOMPARE(easeText(ui.keys(0)[0].ease), "easeOutBack(8)");
        QCOMPARE(ui.keys(0).size(), 3U);
    }

    void cssGoesInAndOutAndPresetsAreKept()
    {
        {
            Graph ui;
            ui.pick(0);
            ui.click("Copy");
            QCOMPARE(QGuiApplication::clipboard()->text(), "cubic-bezier(0.3333, 0, 0.6667, 1)");
            QGuiApplication::clipboard()->setText("transition-timing-function: steps(3, jump-both);");
            Driver::press(Qt::Key_V, Qt::ControlModifier);
            QCOMPARE(ui.keys(0)[0].ease, Ease(ease::Steps{3, ease::Jump::Both}));
            ui.answer([&] { ui.click("Save"); }, [](QWidget *) { Driver::typeLine("mine"); });
        }
        Graph ui;
        ui.pick(1);
        auto *saved = ui.find<EaseGallery>("Saved easings");
        Driver::click(saved, saved->tileRect(0).center());
        QCOMPARE(ui.keys(0)[1].ease, Ease(ease::Steps{3, ease::Jump::Both}));
    }

    void hiddenSoloedAndLockedCurvesAreOutOfReach()
    {
        Graph ui;
        auto *list = ui.find<RowList>("Tracks");
        const auto flip = [&](std::size_t row, std::size_t index) {
            Driver::click(list->viewport(), list->switchRect(row, index).center());
        };
        flip(0, 2);
        QCOMPARE(ui.canvas->keySpots().size(), 2U);
        flip(0, 1);
        QCOMPARE(ui.canvas->keySpots().size(), 3U);
        flip(0, 0);
        Driver::drag(ui.canvas, ui.keyAt(1), ui.at(0.6, 5));
        QVERIFY(!ui.document.isModified());
    }

    void upIsUpForYAndCurvesShareAScaleUnlessNormalised()
    {
        Graph ui(R"({"property": "y", "curve": {"keys": [{"time": 0, "value": 0}, {"time": 1, "value": -1}]}},
                    {"property": "x", "curve": {"keys": [{"time": 0, "value": 0}, {"time": 1, "value": 100}]}})");
        QVERIFY(ui.keyAt(1).y() < ui.keyAt(0).y());
        COMPARE_NEAR(ui.keyAt(1).y(), ui.keyAt(1, 1).y(), 0.1 * ui.canvas->height());
        ui.click("Normalise");
        COMPARE_NEAR(ui.keyAt(1).y(), ui.at(1, 1, 1).y(), 1e-6);
    }

    void theSpeedGraphPutsKeysAtTheirSpeed()
    {
        Graph ui(R"({"property": "x", "curve": {"keys": [{"time": 0, "value": 0, "ease": "linear"},
                     {"time": 0.5, "value": 10, "ease": "linear"}, {"time": 0.8, "value": 13, "ease": "hold"}, {"time": 1, "value": 13}]}})");
        ui.click("Speed");
        const std::vector<KeySpot> spots = ui.canvas->keySpots(); // At 20, 10 and 0 a second.
        QVERIFY(spots[0].at.y() < spots[1].at.y() - 20);
        COMPARE_NEAR(spots[1].at.y(), (spots[0].at.y() + spots[2].at.y()) / 2, 0.01);
    }

    void aSeamIsMarkedAndOneClickClosesIt()
    {
        Graph ui(
            R"({"property": "x", "curve": {"keys": [{"time": 0, "value": 0}, {"time": 0.5, "value": 10}, {"time": 1, "value": 4}]}})",
            "loop");
        Driver::click(ui.canvas, ui.controls<SeamControl>().at(0));
        QCOMPARE(ui.points(), (Points{{0, 0}, {0.5, 10}, {1, 0}}));
        QVERIFY(ui.controls<SeamControl>().isEmpty());
        QCOMPARE(ui.undoSteps(), 1);
    }

    void aWaveBecomesAFewKeys()
    {
        Graph ui(R"({"property": "x", "curve": {"wave": {"shape": "sine"}}, "gain": 10})");
        const auto open = [&] { ui.chooseFromMenuBar({"Track", "Convert or Simplify to Keys…"}); };
        ui.answer(open, [](QWidget *) { Driver::press(Qt::Key_Escape); });
        QVERIFY(!ui.project().curveOf(ui.track(0))->keyed());
        ui.answer(open, [](QWidget *) { Driver::typeLine("0.02"); });
        QCOMPARE(ui.undoSteps(), 1);
        QVERIFY(ui.keys(0).size() <= 9);
        for (int i = 0; i <= 50; ++i)
            COMPARE_NEAR(ui.x(i / 50.0), 5 - 5 * std::cos(2 * pi * i / 50), 0.02);
    }

    void theWheelZoomsAtTheCursorAndAltPans()
    {
        Graph ui;
        const QPointF key = ui.keyAt(1);
        const double scale = ui.canvas->axis().pixelsPerSecond();
        QWheelEvent wheel(key, ui.canvas->mapToGlobal(key), {}, {0, 120}, Qt::NoButton, Qt::NoModifier,
                          Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(ui.canvas, &wheel);
        QCOMPARE(ui.canvas->axis().pixelsPerSecond(), 1.25 * scale);
        QVERIFY(QLineF(ui.keyAt(1), key).length() < 1e-6);
        Driver::drag(ui.canvas, {300, 100}, {340, 130}, Qt::AltModifier);
        QVERIFY(QLineF(ui.keyAt(1), key + QPointF(40, 30)).length() < 1e-6);
        Driver::press(Qt::Key_Home);
        QVERIFY(QLineF(ui.keyAt(1), key).length() < 1e-6);
        ui.pick(1);
        ui.pick(2, Qt::ShiftModifier);
        Driver::press(Qt::Key_F);
        QCOMPARE(ui.canvas->axis().pixelsPerSecond(), scale / 0.4);
    }
};

FLIPTWEEN_SUITE(CurvesTest)
#include "curves_test.moc"
