#include "authoring/render/paint.h"
#include "tests/widgets/driver.h"
#include "tests/widgets/walker.h"
#include "widgets/common/row_list.h"
#include "widgets/preview/stage_canvas.h"

#include <QtWidgets>

using namespace fliptween;
using test::Driver;

/// Selecting and posing nodes on the stage, and what a drag there reaches.
class SeveralNodesTest : public QObject {
    Q_OBJECT

    struct Walker : Driver {
        explicit Walker(const QString &members = test::walker()) : Driver(members) {}

        StageCanvas *stage = find<StageCanvas>("Stage");

        QPointF at(double x, double y) const { return stage->toCanvas().map(QPointF(x, y)); }
        const Node &node(const std::string &name) const { return *findByName(project().nodes, name); }
        QString selected() const
        {
            QStringList names;
            for (const Node &any : project().nodes) {
                if (document.selection().hasNode(any.id))
                    names << QString::fromStdString(any.name);
            }
            return names.join(',');
        }
    };

private Q_SLOTS:
    void cleanup() { QSettings().clear(); }

    void theListAndTheStageSelectSeveral()
    {
        const Walker ui;
        ui.clickRow("Nodes", test::Body);
        ui.clickRow("Nodes", test::LeftFoot, Qt::ShiftModifier);
        QCOMPARE(ui.selected(), "body,left,left foot");
        ui.clickRow("Nodes", test::LeftLeg, Qt::ControlModifier);
        QCOMPARE(ui.selected(), "body,left foot");
        ui.clickRow("Nodes", test::Body);
        QCOMPARE(ui.selected(), "body");
        Driver::click(ui.stage, ui.at(12, 0), Qt::ShiftModifier);
        QCOMPARE(ui.selected(), "body,right");
        Driver::drag(ui.stage, ui.at(-40, 30), ui.at(40, 0));
        QCOMPARE(ui.selected(), "left,left foot,right,right foot");
        QCOMPARE(ui.undoSteps(), 0);
    }

    void theyMoveTogetherAndAChildMovesOnce()
    {
        Walker ui;
        ui.clickRow("Animations", 1);
        Driver::press(Qt::Key_K, Qt::ShiftModifier);
        Driver::drag(ui.stage, ui.at(-40, 30), ui.at(40, 0));
        ui.transport.seek(0.5);
        VERIFY_DRAG(ui, ui.stage, ui.at(12, 0), ui.at(12, 7));
        QCOMPARE(ui.value(Property::Y, 0.5, "left"), 7.0);
        QCOMPARE(ui.value(Property::Y, 0.5, "right"), 7.0);
        QCOMPARE(ui.value(Property::Y, 0.5, "right foot"), 12.0);
        QCOMPARE(ui.value(Property::Y, 0, "right"), 0.0);
    }

    void theyAreKeyedTypedIntoAndDeletedTogether()
    {
        Walker ui;
        ui.clickRow("Nodes", test::LeftLeg);
        ui.clickRow("Nodes", test::RightLeg, Qt::ControlModifier);
        ui.transport.seek(0.7);
        ui.click("Key Pose");
        QCOMPARE(ui.document.selection().keys.size(), 5U);
        ui.enter("rotation", "45");
        QCOMPARE(ui.value(Property::Rotation, 0.7, "left"), 45.0);
        QCOMPARE(ui.value(Property::Rotation, 0.7, "right"), 45.0);
        QCOMPARE(ui.value(Property::Rotation, 0, "right"), 5.0);
        ui.find("Nodes")->setFocus();
        Driver::press(Qt::Key_Delete);
        QCOMPARE(ui.project().nodes.size(), 1U);
    }

    void keyingAGroupKeysItsAnimatedChildren()
    {
        Walker ui;
        ui.clickRow("Nodes", test::Body);
        ui.clickRow("Nodes", test::LeftLeg, Qt::ControlModifier);
        Driver::press(Qt::Key_G, Qt::ControlModifier);
        Driver::press(Qt::Key_Escape);
        ui.transport.seek(0.7);
        ui.click("Key Pose");
        QCOMPARE(ui.document.selection().keys.size(), 2U);
        QCOMPARE(ui.document.animation()->tracks.size(), 3U);
    }

    void groupingMovesNothing()
    {
        Walker ui;
        ui.transport.seek(0.4);
        const QImage before = renderStage(ui.transport.pose(), ui.project(), ui.document.images());
        ui.clickRow("Nodes", test::Body);
        ui.clickRow("Nodes", test::LeftLeg, Qt::ControlModifier);
        Driver::press(Qt::Key_G, Qt::ControlModifier);
        Driver::typeLine("half");
        QTRY_COMPARE(ui.selected(), "half");
        QCOMPARE(ui.node("left").parent, ui.node("half").id);
        QCOMPARE(renderStage(ui.transport.pose(), ui.project(), ui.document.images()), before);
    }

    void aLockedNodeAndItsChildrenAreNotThereForTheStage()
    {
        Walker ui;
        const auto *list = ui.find<RowList>("Nodes");
        Driver::click(list->viewport(), list->switchRect(test::RightLeg, 1).center());
        ui.clickRow("Nodes", test::RightLeg);
        QCOMPARE(ui.stage->dragSign(), "“right” is locked on the stage");
        Driver::drag(ui.stage, ui.at(12, 0), ui.at(30, 20));
        QCOMPARE(ui.selected(), "");
        QCOMPARE(ui.undoSteps(), 1);
    }

    void aDragNeverGrabsWhatLiesOverTheSelectedNode()
    {
        Walker ui(test::oneNodeWith("").replace(
            "[20, 20]}}", R"([20, 20]}}, {"name": "over", "shape": {"kind": "rectangle", "size": [30, 30]}})"));
        ui.clickRow("Nodes", 0);
        VERIFY_DRAG(ui, ui.stage, ui.at(0, 0), ui.at(4, 0));
        QCOMPARE(ui.node("n").rest[Property::X], 4.0);
        QCOMPARE(ui.node("over").rest[Property::X], 0.0);
        Driver::click(ui.stage, ui.at(4, 0));
        QCOMPARE(ui.selected(), "over");
    }

    void posingOneAnimationLeavesTheOthersAndTheStageSaysSo()
    {
        Walker ui;
        ui.clickRow("Nodes", test::Body);
        QCOMPARE(ui.stage->dragSign(), "A drag changes all of “walk”");
        Driver::drag(ui.stage, ui.at(0, -20), ui.at(0, -25));
        QCOMPARE(ui.value(Property::Y, 0.6, "body"), -25.0);
        ui.clickRow("Animations", 1);
        QCOMPARE(ui.value(Property::Y, 0.6, "body"), -20.0);
        ui.click("Auto-key");
        QCOMPARE(ui.stage->dragSign(), "A drag changes the key at 0 s");

        // A later pose in the loop comes back to the value that was held.
        ui.clickRow("Animations", 0);
        ui.clickRow("Nodes", test::Body);
        ui.transport.seek(0.5);
        ui.enter("y", "-30");
        QCOMPARE(ui.value(Property::Y, 0.5, "body"), -30.0);
        QCOMPARE(ui.value(Property::Y, 1, "body"), -25.0);
    }

    void setupChangesTheRestPoseAlone()
    {
        Walker ui;
        ui.clickRow("Nodes", test::LeftLeg);
        ui.click("Auto-key");
        Driver::press(Qt::Key_Space);
        ui.click("Setup");
        QVERIFY(ui.stage->dragSign().startsWith("Setup"));
        QCOMPARE(ui.stage->pose().node("left").rotation, 0.0);
        const std::vector<Animation> animations = ui.project().animations;
        VERIFY_DRAG(ui, ui.stage, ui.at(-12, 0), ui.at(-12, 3));
        QCOMPARE(ui.node("left").rest[Property::Y], 3.0);
        QVERIFY(ui.project().animations == animations);
        ui.click("Leave Setup");
        QVERIFY(ui.stage->pose().node("left").rotation != 0);

        Driver::press(Qt::Key_S, Qt::ShiftModifier);
        Driver::press(Qt::Key_Space);
        QVERIFY(!ui.workspace.isInSetup());
        Driver::press(Qt::Key_S, Qt::ShiftModifier);
        ui.clickRow("Animations", 1);
        QVERIFY(!ui.workspace.isInSetup());
    }
};

FLIPTWEEN_SUITE(SeveralNodesTest)
#include "several_nodes_test.moc"
