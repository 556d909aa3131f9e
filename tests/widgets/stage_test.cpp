#include "authoring/render/paint.h"
#include "tests/widgets/driver.h"
#include "widgets/preview/stage_canvas.h"

#include <QtWidgets>

using namespace fliptween;
using test::Driver;

class StageTest : public QObject {
    Q_OBJECT

    /// Unless told otherwise, a white square of 20 pixels about (0, 0).
    struct Scenery : Driver {
        explicit Scenery(const QString &members = test::oneNodeWith("")) : Driver(members) {}

        StageCanvas *stage = find<StageCanvas>("Stage");

        QPointF at(double x, double y) const { return stage->toCanvas().map(QPointF(x, y)); }
        double rest(Property property) const { return document.node()->rest[property]; }
        const NodePose &shown() const { return stage->pose().node("n"); }
        QRgb colorAt(double x, double y) const { return stage->grab().toImage().pixel(at(x, y).toPoint()); }
    };

    static QString sliding()
    {
        return test::oneNodeWith(
            R"({"property": "x", "curve": {"keys": [{"time": 0, "value": -40, "ease": "linear"}, {"time": 1, "value": 40}]}})");
    }

    static QString chasing()
    {
        return R"("stage": {"width": 100, "height": 80, "origin": [50, 40]}, "fade": 0.5,
                  "nodes": [{"name": "n", "chase": {"spring": {"stiffness": 100, "damping": 20}}}],
                  "animations": [{"name": "rest", "duration": 1, "loop": "loop"}, {"name": "tilt", "duration": 1, "loop": "loop",
                      "tracks": [{"node": "n", "property": "rotation", "curve": {"keys": [{"time": 0, "value": 40}]}}]}])";
    }

private Q_SLOTS:
    void aNodeIsPickedAndMovedByWholePixels()
    {
        Scenery ui;
        Driver::click(ui.stage, ui.at(40, 30));
        QVERIFY(!ui.document.node());
        VERIFY_DRAG(ui, ui.stage, ui.at(2, 2), ui.at(14.3, -5));
        QCOMPARE(ui.rest(Property::X), 12.0);
        QCOMPARE(ui.rest(Property::Y), -7.0);
    }

    void handlesRotateAndScale()
    {
        Scenery ui;
        VERIFY_DRAG(ui, ui.stage, ui.at(10, 10), ui.at(15, 15));
        QCOMPARE(ui.rest(Property::Scale), 1.5);
        VERIFY_DRAG(ui, ui.stage, ui.at(15, 15), ui.at(30, 16), Qt::ShiftModifier);
        QCOMPARE(ui.rest(Property::ScaleX), 2.0);
        VERIFY_DRAG(ui, ui.stage, ui.stage->gizmo()->rotationHandle(), ui.at(30, 0));
        QCOMPARE(ui.rest(Property::Rotation), 90.0);
    }

    void aDragMovesTheWholeMotionOrWithAutoKeySetsAKey()
    {
        Scenery ui(sliding());
        ui.transport.seek(0.5);
        VERIFY_DRAG(ui, ui.stage, ui.at(0, 0), ui.at(5, 0));
        QCOMPARE(ui.keys(0).size(), 2U);
        QCOMPARE(ui.keys(0)[0].number(), -35.0);

        ui.click("Auto-key");
        VERIFY_DRAG(ui, ui.stage, ui.at(5, 0), ui.at(20, -10));
        QCOMPARE(ui.keys(0)[1].time, 0.5);
        QCOMPARE(ui.keys(0)[1].number(), 20.0);
        QCOMPARE(ui.track(1).property, Property::Y);
        QCOMPARE(ui.shown().y, -10.0);
        QCOMPARE(ui.rest(Property::Y), 0.0);
    }

    void theEndOfALoopShowsItsLastKey()
    {
        Scenery ui(sliding().replace("once", "loop"));
        ui.transport.seek(1);
        VERIFY_DRAG(ui, ui.stage, ui.at(40, 0), ui.at(30, 0));
        QCOMPARE(ui.keys(0)[1].number(), 30.0);
        COMPARE_NEAR(ui.shown().x, 30, 1e-6);
    }

    void pathPointsDrag()
    {
        Scenery ui;
        ui.click("Node");
        ui.click("Has a path");
        ui.enter("SVG data", "M-30,0 h60");
        VERIFY_DRAG(ui, ui.stage, ui.at(30, 0), ui.at(30, 20));
        QCOMPARE(ui.document.node()->path, "M-30,0 L30,20");
        ui.transport.seek(0.5);
        COMPARE_NEAR(ui.shown().y, 10, 1e-9);
    }

    void onionSkinsTheTrailAndThePinnedGhostShowOtherMoments()
    {
        Scenery ui(sliding());
        ui.transport.seek(0.5);
        const QRgb empty = ui.colorAt(-20, 30);
        QVERIFY(ui.colorAt(-24, 0) != empty); // Frame 2's dot.
        QCOMPARE(ui.colorAt(-20, 0), empty);

        ui.click("Onion"); // Two frames back, the square spans -26 to -6.
        QVERIFY(ui.colorAt(-22, 5) != empty);
        QCOMPARE(ui.colorAt(-30, 5), empty);
        ui.click("Onion");

        ui.click("Pin");
        Driver::drag(ui.stage, ui.at(0, 0), ui.at(0, -25));
        QVERIFY(ui.colorAt(5, 5) != empty);
        ui.click("Pin");
        QCOMPARE(ui.colorAt(5, 5), empty);
    }

    void pixelArtZoomsByWholeNumbersOnAChosenBackground()
    {
        Scenery ui;
        for (const int notch : {120, 120, -120, -120, -120}) {
            const double before = ui.stage->zoomFactor();
            QWheelEvent wheel({50, 50}, {}, {}, {0, notch}, Qt::NoButton, Qt::NoModifier, Qt::NoScrollPhase, false);
            QCoreApplication::sendEvent(ui.stage, &wheel);
            QCOMPARE(ui.stage->zoomFactor(), std::round(ui.stage->zoomFactor()));
            QVERIFY((ui.stage->zoomFactor() - before) * notch > 0);
        }
        ui.choose("Zoom and background", "Fit");
        ui.chooseFromMenuBar({"View", "Stage Background", "Light"});
        QVERIFY(qGray(ui.colorAt(-30, 30)) > 200);
    }

    void theMenuActsOnTheNodeUnderThePointer()
    {
        Scenery ui(R"("stage": {"width": 100, "height": 80, "origin": [50, 40]}, "nodes": [
            {"name": "left", "x": -30, "shape": {"kind": "rectangle", "size": [10, 10]}},
            {"name": "right", "x": 30, "shape": {"kind": "rectangle", "size": [10, 10]}}])");
        Driver::click(ui.stage, ui.at(30, 0));
        ui.chooseFromContextMenu(ui.stage, ui.at(-30, 0), "Delete");
        QCOMPARE(ui.project().nodes.size(), 1);
        QCOMPARE(ui.project().nodes.front().name, "right");
    }

    void interactFollowsAClickAlikeAtAnyFrameRate_data()
    {
        QTest::addColumn<QString>("rate");
        QTest::newRow("15") << "15 fps";
        QTest::newRow("240") << "240 fps";
    }

    void interactFollowsAClickAlikeAtAnyFrameRate()
    {
        QFETCH(const QString, rate);
        Scenery ui(chasing());
        ui.click("Interact");
        ui.choose("The game's frame rate; the motion is the same at any", rate);
        ui.stage->interaction().stopClock();
        Driver::click(ui.stage, ui.at(20, 0));
        Driver::press(Qt::Key_Up);
        ui.stage->interaction().advance(0.2);
        const double reached = 1 - 3 * std::exp(-2.0); // Critically damped, at 10 radians a second.
        COMPARE_NEAR(ui.shown().x, 20 * reached, 1e-9);
        COMPARE_NEAR(ui.shown().y, -10 * reached, 1e-9);
        QVERIFY(!ui.document.isModified());
    }

    void interactCrossFadesTheAnimationsThatItTriggers()
    {
        Scenery ui(chasing());
        ui.click("Interact");
        ui.stage->interaction().stopClock();
        ui.click("tilt");
        ui.stage->interaction().advance(0.25);
        COMPARE_NEAR(ui.shown().rotation, 20, 1e-9);
        Driver::press(Qt::Key_Space);
        QVERIFY(!ui.stage->interaction().isRunning());
    }
};

FLIPTWEEN_SUITE(StageTest)
#include "stage_test.moc"
