#include "authoring/files/project_file.h"
#include "tests/authoring/pictures.h"
#include "tests/runtime/scenes.h"
#include "tests/support/suite.h"
#include "tests/widgets/driver.h"
#include "widgets/preview/stage_canvas.h"
#include "widgets/slicer/frame_canvas.h"
#include "widgets/timeline/frame_lane.h"

#include <QMessageBox>
#include <QSettings>

using namespace fliptween;
using test::Driver;

/// Rigging and posing a character of parts, in the window.
class RiggingTest : public QObject {
    Q_OBJECT

    /// The Fox example's layered file, dropped on an empty window and taken as parts.
    struct Fox : Driver {
        Fox() : Driver(R"("nodes": [])")
        {
            dropAndAnswer(test::sourceFile("resources/examples/fox/fox.psd"), "as parts or as frames");
        }

        /// Takes the answer that Enter gives.
        void dropAndAnswer(const QString &file, const char *question)
        {
            answer([&] { drop(file); },
                   [&](QWidget *box) {
                       VERIFY_MENTIONS(qobject_cast<QMessageBox *>(box)->text(), question);
                       press(Qt::Key_Return);
                   });
            settle();
        }
        /// From the pixels of the file, whose (100, 228) is the scene's origin.
        QPointF at(double x, double y) const { return stage->toCanvas().map(QPointF(x - 100, y - 228)); }
        QPointF pivotOf(const char *name) const { return stage->toCanvas().map(QPointF(world(name).e, world(name).f)); }
        Matrix world(const char *name) const { return stage->pose().node(name).world; }
        const Node &node(const char *name) const { return *findByName(project().nodes, name); }
        void link(double x, double y, double toX, double toY) const { drag(stage, at(x, y), at(toX, toY)); }

        /// As the manual does it.
        void rig() const
        {
            link(135, 60, 133, 122);
            link(144, 122, 131, 108);
            link(158, 141, 144, 122);
            link(112, 118, 124, 104);
            link(116, 150, 112, 118);
            link(38, 118, 60, 137);
            link(60, 137, 92, 144);
            link(90, 144, 133, 122);
            click("Swing");
            link(141, 174, 133, 150);
            link(134, 198, 141, 174);
            link(143, 223, 134, 198);
            click("Reach");
            link(120, 170, 130, 145);
            link(118, 199, 120, 170);
            link(122, 223, 118, 199);
            click("Reach");
        }

        StageCanvas *stage = find<StageCanvas>("Stage");
    };

    /// A hero whose third frame lacks the point that its sword rides.
    static QString swordsman()
    {
        return R"("stage": {"width": 100, "height": 80, "origin": [50, 60]},
            "sheets": [{"name": "s", "image": "runner.png", "frames": [
                {"name": "f0", "rect": [0, 0, 24, 24], "points": {"hand": [18, 6]}},
                {"name": "f1", "rect": [24, 0, 24, 24], "points": {"hand": [20, 18]}},
                {"name": "f2", "rect": [48, 0, 24, 24]}, {"name": "f3", "rect": [72, 0, 24, 24]}]}],
            "clips": [{"name": "c", "frames": [{"frame": "f0", "duration": 0.2}, {"frame": "f1", "duration": 0.2}, {"frame": "f2", "duration": 0.2}]},
                      {"name": "d", "frames": [{"frame": "f3", "duration": 0.2}]}],
            "nodes": [{"name": "hero", "frame": "f0"}, {"name": "sword", "parent": "hero", "shape": {"kind": "rectangle", "size": [12, 2]}}],
            "animations": [{"name": "a", "loop": "loop", "tracks": [{"node": "hero", "property": "frame", "clip": "c"}]}])";
    }

private Q_SLOTS:
    void cleanup() { QSettings().clear(); }

    void aLayeredFileBecomesAWalkOnPlantedFeet()
    {
        Fox ui;
        QVERIFY(ui.workspace.isInSetup());
        ui.rig();
        QCOMPARE(ui.undoSteps(), 1 + 14 + 3);
        // The joints at which the art was drawn.
        for (const auto &[name, joint] : {std::pair("near thigh", QPointF(112, 150)),
                                          {"near shin", {126, 184}},
                                          {"near foot", {110, 214}},
                                          {"near arm", {116, 106}},
                                          {"far forearm", {146, 125}},
                                          {"tail middle", {79, 145}}})
            COMPARE_NEAR(std::hypot(ui.world(name).e + 100 - joint.x(), ui.world(name).f + 228 - joint.y()), 0, 2.5);

        ui.click("Auto-key");
        const auto dragBy = [&](const char *name, double time, double x, double y) {
            ui.transport.seek(time);
            Driver::drag(ui.stage, ui.pivotOf(name), ui.pivotOf(name) + QPointF(x, y) * ui.stage->zoomFactor());
        };
        const double ground = ui.world("near foot").f;
        dragBy("near foot target", 0, 20, -2); // Near enough to be put down.
        dragBy("near foot target", 0.5, -36, 0);
        dragBy("near foot target", 0.75, 0, -18);
        COMPARE_NEAR(ui.world("near foot").f, ground - 18, 1.01); // The pointer's pixels are not the stage's.
        Driver::click(ui.stage, ui.pivotOf("near foot target"));
        Driver::press(Qt::Key_C, Qt::ControlModifier);
        Driver::click(ui.stage, ui.pivotOf("far foot target"));
        Driver::press(Qt::Key_V, Qt::ControlModifier | Qt::AltModifier);
        ui.transport.seek(0.5);
        Driver::drag(ui.stage, ui.at(132, 118), ui.at(132, 126));

        for (const double time : {0.0, 0.2, 0.4, 0.5}) {
            for (const auto &[foot, later] : {std::pair("near foot", 0.0), {"far foot", 0.5}}) {
                ui.transport.seek(time + later);
                COMPARE_NEAR(ui.world(foot).f, ground, 1e-6);
                COMPARE_NEAR(ui.world(foot).b, 0, 1e-6);
            }
        }
        ui.transport.seek(0.3);
        const double swung = ui.stage->pose().node("tail").rotation;
        Driver::click(ui.stage, ui.at(92, 148));
        ui.enter("Lag", "0.8");
        QVERIFY(std::abs(swung) > 0.5 && std::abs(ui.stage->pose().node("tail").rotation - swung) > 0.5);
        QVERIFY(ui.node("tail tip").swing->method == ui.node("tail").swing->method);
    }

    void aLinkSaysWhatItMade()
    {
        const Fox ui;
        ui.link(135, 60, 133, 122);
        VERIFY_MENTIONS(ui.status(), "head hangs on body");
    }

    void autoKeyEndsSetupEvenIfItWasLeftOn()
    {
        Fox ui;
        for (int round = 0; round < 2; ++round) {
            QVERIFY(ui.workspace.isInSetup());
            ui.click("Auto-key");
            QVERIFY(ui.workspace.keying() == edit::Keying::Auto);
            ui.click("Setup");
        }
        ui.click("Setup");
        ui.click("Auto-key");
        QVERIFY(ui.workspace.keying() == edit::Keying::Off);
    }

    void everyRiggingDragIsLiveAndOneStep()
    {
        Fox ui;
        VERIFY_DRAG(ui, ui.stage, ui.at(130, 75), ui.at(133, 122)); // Not from its middle, where the pivot is.
        QCOMPARE(ui.node("head").parent, ui.node("body").id);
        const Matrix before = ui.world("head");
        VERIFY_DRAG(ui, ui.stage, ui.pivotOf("head"), ui.pivotOf("head") + QPointF(0, -10) * ui.stage->zoomFactor());
        COMPARE_NEAR(ui.world("head").f, before.f - 10, 1);
        VERIFY_DRAG(ui, ui.stage, ui.at(30, 228), ui.at(30, 238));
        COMPARE_NEAR(ui.project().ground.value(), 10, 1);
        ui.click("Ground");
        QVERIFY(!ui.project().ground);

        ui.click("Link");
        const QPointF pivot = ui.pivotOf("head");
        const QPointF end = ui.stage->gizmo()->farEnd.value() - pivot;
        VERIFY_DRAG(ui, ui.stage, pivot + end, pivot + QPointF(-end.y(), end.x()));
        COMPARE_NEAR(ui.node("head").rest[Property::Rotation], 90, 1);

        Driver::press(Qt::Key_Z, Qt::ControlModifier);
        const QPointF handle = ui.stage->gizmo()->skewHandle.value();
        VERIFY_DRAG(ui, ui.stage, handle, handle + QPointF(pivot.y() - handle.y(), 0));
        COMPARE_NEAR(ui.node("head").rest[Property::Skew], 45, 1);
    }

    void aFootIsDraggedByItsTargetAndTheKneeFlipsWithAClick()
    {
        Fox ui;
        ui.rig();
        ui.click("Setup");
        const PropertyValues foot = ui.node("near foot").rest;
        Driver::drag(ui.stage, ui.at(112, 225), ui.at(112, 205));
        COMPARE_NEAR(ui.world("near foot").f, ui.world("far foot").f - 20, 1);
        QVERIFY(ui.node("near foot").rest == foot);

        QCOMPARE_GT(ui.world("near shin").e, ui.world("near thigh").e);
        Driver::click(ui.stage, ui.stage->skeleton().bendButton().value());
        QCOMPARE_LT(ui.world("near shin").e, ui.world("near thigh").e);
        ui.enter("reachWeight", "0");
        QCOMPARE(ui.world("near foot").f, ui.world("far foot").f);
    }

    void sendBackKeysTheOrderAtThePlayhead()
    {
        Fox ui;
        ui.rig();
        ui.transport.seek(0.5);
        Driver::click(ui.stage, ui.at(112, 118));
        const auto isBehind = [&] {
            return ui.stage->pose().details("near forearm").drawOrder < ui.stage->pose().details("body").drawOrder;
        };
        for (int presses = 0; presses < 5 && !isBehind(); ++presses)
            Driver::press(Qt::Key_BracketLeft, Qt::ControlModifier);
        QVERIFY(isBehind());
        VERIFY_MENTIONS(ui.status(), "is behind “body” from the playhead on");
        ui.transport.seek(0.48);
        QVERIFY(!isBehind());
    }

    void droppedArtOfTheSameLayoutBecomesASkinThatSwitchesOnTheStage()
    {
        Fox ui;
        ui.dropAndAnswer(test::sourceFile("resources/examples/fox/fox-arctic.psd"), "Make a skin");
        QCOMPARE(test::qText(ui.stage->pose().node("head").frame), "fox-arctic head");
        ui.choose("Skins", "No skin");
        QCOMPARE(test::qText(ui.stage->pose().node("head").frame), "head");
        ui.click("Interact");
        ui.choose("Skins", "arctic");
        QCOMPARE(test::qText(ui.stage->pose().node("head").frame), "fox-arctic head");
        Driver::press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(test::qText(ui.stage->pose().node("head").frame), "head");
    }

    void theSavedFoxLeavesOnlyFilesThatItUses()
    {
        const test::Scratch scratch;
        const QString file = scratch.path("mine.flip.json");
        const Project saved = saveProject(loadProject(":/examples/fox/fox.flip.json"), file);
        QCOMPARE(QDir(scratch.path()).entryList(QDir::Files).size(), inputFiles(saved).size() + 1);
        QVERIFY(loadProject(file) == saved);
    }

    void aNewRiderHidesWhereItsPointIsMissingUntilThatIsAdded()
    {
        Driver ui(swordsman());
        ui.clickRow("Nodes", 1);
        ui.click("Node");
        ui.choose("Rides", "hand");
        ui.transport.seek(0.5);
        QVERIFY(!ui.transport.pose().node("sword").visible);
        const std::vector<FrameLane::Gap> gaps = ui.find<FrameLane>("Frames in time")->gaps();
        QCOMPARE(gaps.size(), 1U);
        QCOMPARE(gaps.front().block.start, 0.4);

        // The frame before shows its point faintly, and a click takes it over.
        Driver::press(Qt::Key_F9);
        auto *frame = ui.find<FrameCanvas>("Frame");
        QCOMPARE(frame->ghosts().size(), 2U);
        const auto hand = [&] { return frame->rectOf({{20, 18}}).topLeft(); };
        Driver::click(frame, hand());
        ui.settle();
        QCOMPARE(ui.project().sheets.front().frames[2].points.at(0).position, (Vec2{20, 18}));
        VERIFY_DRAG(ui, frame, frame->angleHandle().value(), hand() + QPointF(0, -30), Qt::ShiftModifier);
        QVERIFY(ui.transport.pose().node("sword").visible);
        QCOMPARE(ui.transport.pose().node("sword").rotation, -90.0);
        QVERIFY(ui.find<FrameLane>("Frames in time")->gaps().empty());

        ui.document.select(
            [&](Selection &selection) { selection.pickClip(ui.project(), ui.project().clips.back().id); });
        ui.choose("Pivot, Point or Box", "+ hand");
        QCOMPARE(ui.project().sheets.front().frames[3].points.at(0).position, (Vec2{18, 6}));
    }
};

FLIPTWEEN_SUITE(RiggingTest)
#include "rigging_test.moc"
