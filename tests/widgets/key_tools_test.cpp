#include "tests/widgets/graph_driver.h"
#include "tests/widgets/walker.h"
#include "widgets/timeline/key_tool.h"

#include <QtWidgets>

using namespace fliptween;
using test::Driver;

class KeyToolsTest : public QObject {
    Q_OBJECT

    /// `share` is from -1 to 1, of the way to an end of the tool's range.
    static QString faultInTool(Driver &ui, const QString &name, double share)
    {
        QWidget *tool = ui.find(name);
        const QPointF from = tool->rect().center();
        return ui.faultInDrag(tool, from, from + QPointF(share * KeyTool::throwLength, 0));
    }

    static void typeInto(const Driver &ui, const QString &name, const QString &amount)
    {
        QWidget *tool = ui.find(name);
        ui.answer([&] { Driver::click(tool, tool->rect().center()); },
                  [&](QWidget *dialog) {
                      Driver::typeLine(amount);
                      if (dialog->isVisible())
                          Driver::press(Qt::Key_Return);
                  });
    }

    static QString zigzag()
    {
        return R"({"property": "x", "curve": {"keys": [{"time": 0, "value": 0}, {"time": 0.2, "value": 12},
            {"time": 0.4, "value": 2}, {"time": 0.6, "value": 14}, {"time": 0.8, "value": 8}]}})";
    }

private Q_SLOTS:
    void cleanup() { QSettings().clear(); }

    void anInBetweenFavoursEitherNeighbour()
    {
        test::GraphDriver ui(zigzag());
        Driver::click(ui.canvas, ui.at(0.2, 12));
        QCOMPARE(faultInTool(ui, "In-between", 1 / 3.0), "");
        COMPARE_NEAR(ui.x(0.2), 0.75 * 2, 1e-9);
        typeInto(ui, "In-between", "10");
        COMPARE_NEAR(ui.x(0.2), 0.1 * 2, 1e-9);
    }

    void withoutKeysAnInBetweenIsAPoseAtThePlayhead()
    {
        Driver ui(test::walker());
        ui.clickRow("Nodes", test::LeftLeg);
        ui.transport.seek(0.1);
        QCOMPARE(faultInTool(ui, "In-between", 1 / 3.0), "");
        COMPARE_NEAR(ui.value(Property::Rotation, 0.1, "left"), -20 + 0.75 * 50, 1e-9);
        COMPARE_NEAR(ui.value(Property::X, 0.1, "left"), -12 + 0.75 * 4, 1e-9);
    }

    void smoothingEvensOutKeysAndKeepsTheEnds()
    {
        test::GraphDriver ui(zigzag());
        QCOMPARE(faultInTool(ui, "Smooth", 1), "");
        QVERIFY(std::ranges::is_sorted(ui.keys(0).begin(), ui.keys(0).end() - 1, {}, &Key::number));
        QCOMPARE(ui.x(0), 0.0);
        QCOMPARE(ui.x(0.8), 8.0);
    }

    void exaggeratingScalesKeysAboutTheirNeighbours()
    {
        test::GraphDriver ui(zigzag());
        Driver::click(ui.canvas, ui.at(0.2, 12));
        QCOMPARE(faultInTool(ui, "Exaggerate", 0.5), "");
        COMPARE_NEAR(ui.x(0.2), 1 + 2 * 11, 1e-9);
        QCOMPARE(ui.x(0.4), 2.0);
    }

    void exaggeratingReachesEveryKindOfCurveOnSeveralNodes()
    {
        Driver ui(test::walker());
        ui.clickRow("Nodes", test::LeftLeg);
        ui.clickRow("Nodes", test::LeftFoot, Qt::ControlModifier);
        QCOMPARE(faultInTool(ui, "Exaggerate", -0.5), "");
        COMPARE_NEAR(ui.value(Property::Rotation, 0.4, "left"), 15, 1e-9);
        COMPARE_NEAR(ui.value(Property::X, 0.4, "left"), -10, 1e-9);
        COMPARE_NEAR(ui.value(Property::Rotation, 0.5, "left foot"), 5, 1e-9);
    }

    void aLoopShiftsAndWrapsAround()
    {
        Driver ui(test::walker());
        ui.clickRow("Nodes", test::LeftLeg);
        QCOMPARE(faultInTool(ui, "Shift Loop", -1), "");
        COMPARE_NEAR(ui.value(Property::Rotation, 0.9, "left"), 30, 1e-9);
        COMPARE_NEAR(ui.value(Property::Rotation, 0.5, "left"), -20, 1e-9);
        QCOMPARE(ui.keys(1).back().time, 1.0);
    }

    void nodesAreStaggeredInTheScenesOrder()
    {
        Driver ui(test::walker());
        ui.clickRow("Nodes", test::LeftLeg);
        ui.clickRow("Nodes", test::LeftFoot, Qt::ShiftModifier);
        QCOMPARE(faultInTool(ui, "Stagger", 0.4), "");
        COMPARE_NEAR(ui.value(Property::Rotation, 0.4, "left"), 30, 1e-9);
        COMPARE_NEAR(ui.value(Property::Rotation, 0.7, "left foot"), 10, 1e-9);
    }

    void staggeringOneNodeSaysWhatItNeeds()
    {
        test::GraphDriver ui(zigzag());
        QCOMPARE(faultInTool(ui, "Stagger", 0.4), "the project did not follow the drag");
        QVERIFY(ui.status().contains("two nodes"));
    }

    void theSecondLegGetsTheWalkInThreeActions()
    {
        Driver ui(test::walker());
        ui.clickRow("Nodes", test::LeftLeg);
        Driver::press(Qt::Key_C, Qt::ControlModifier);
        ui.clickRow("Nodes", test::RightLeg);
        Driver::press(Qt::Key_V, Qt::ControlModifier | Qt::AltModifier);

        QCOMPARE(ui.undoSteps(), 1);
        for (int i = 0; i < 20; ++i) {
            const double time = i / 20.0;
            const double later = std::fmod(time + 0.5, 1);
            COMPARE_NEAR(ui.value(Property::Rotation, later, "right"), ui.value(Property::Rotation, time, "left") + 5,
                         1e-6);
            COMPARE_NEAR(ui.value(Property::X, later, "right"), ui.value(Property::X, time, "left") + 24, 1e-6);
            COMPARE_NEAR(ui.value(Property::Rotation, later, "right foot"),
                         ui.value(Property::Rotation, time, "left foot"), 1e-6);
        }
        for (const Track &track : ui.document.animation()->tracks) {
            if (const KeyedCurve *curve = ui.project().curveOf(track)->keyed())
                QVERIFY(curve->keys.front().time == 0 && curve->keys.back().time == 1);
        }
        const Project once = ui.snapshot();
        Driver::press(Qt::Key_V, Qt::ControlModifier | Qt::AltModifier);
        QCOMPARE(ui.project(), once);
    }

    void onePoseOnTheOppositeLimbKeepsItsOtherKeysAndItsSeam()
    {
        Driver ui(test::walker());
        ui.clickRow("Nodes", test::RightLeg);
        ui.transport.seek(0.3);
        ui.click("Key rotation");
        ui.clickRow("Nodes", test::LeftLeg);
        ui.transport.seek(0.5);
        ui.click("Key rotation");
        Driver::press(Qt::Key_C, Qt::ControlModifier);
        ui.clickRow("Nodes", test::RightLeg);
        Driver::press(Qt::Key_V, Qt::ControlModifier | Qt::AltModifier);
        for (const double end : {0.0, 1.0})
            COMPARE_NEAR(ui.value(Property::Rotation, end, "right"), ui.value(Property::Rotation, 0.5, "left") + 5,
                         1e-9);
        QCOMPARE(ui.value(Property::Rotation, 0.3, "right"), 5.0);
    }

    void staggeringLengthensAnAnimationThatPlaysOnce()
    {
        Driver ui(test::walker().replace(R"("loop": "loop")", R"("loop": "once")"));
        ui.clickRow("Nodes", test::LeftLeg);
        ui.clickRow("Nodes", test::LeftFoot, Qt::ControlModifier);
        QCOMPARE(faultInTool(ui, "Stagger", -0.4), "");
        COMPARE_NEAR(ui.value(Property::Rotation, 0.6, "left"), 30, 1e-9);
        QCOMPARE(ui.transport.duration(), 1.2);
    }

    void keysGoToTheOppositeLimbOrMirrored()
    {
        Driver ui(test::walker());
        ui.clickRow("Nodes", test::LeftLeg);
        ui.find("Curves")->setFocus();
        Driver::press(Qt::Key_A, Qt::ControlModifier);
        Driver::press(Qt::Key_C, Qt::ControlModifier);
        ui.clickRow("Nodes", test::RightLeg);
        ui.chooseFromMenuBar({"Edit", "Paste on Opposite Limb"});
        COMPARE_NEAR(ui.value(Property::Rotation, 0.9, "right"), 35, 1e-9);
        Driver::press(Qt::Key_Z, Qt::ControlModifier);
        Driver::press(Qt::Key_V, Qt::ControlModifier | Qt::ShiftModifier);
        COMPARE_NEAR(ui.value(Property::Rotation, 0.4, "right"), 5 - 30, 1e-9);
        COMPARE_NEAR(ui.value(Property::X, 0.4, "right"), 8, 1e-9);
    }
};

FLIPTWEEN_SUITE(KeyToolsTest)
#include "key_tools_test.moc"
