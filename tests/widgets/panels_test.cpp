#include "tests/runtime/scenes.h"
#include "tests/widgets/driver.h"
#include "widgets/common/row_list.h"
#include "widgets/slicer/sheet_canvas.h"

#include <QSignalSpy>
#include <QtWidgets>

using namespace fliptween;
using test::Driver;

/// The lists and the inspector: all of a project can be made without writing JSON.
class PanelsTest : public QObject {
    Q_OBJECT

    static NodePose poseAt(Driver &ui, double time, std::size_t copy = 0)
    {
        ui.transport.setPlaying(false);
        ui.transport.seek(time);
        return ui.transport.pose().node("n", copy);
    }

    template<class Part>
    static QStringList names(const std::vector<Part> &parts)
    {
        QStringList all;
        for (const Part &part : parts)
            all << QString::fromStdString(part.name);
        return all;
    }

private Q_SLOTS:
    void anAnimationIsCopiedAsCss()
    {
        Driver ui(test::oneNodeWith(
            R"({"property": "y", "curve": {"keys": [{"time": 0, "value": 0, "ease": "ease-out"}, {"time": 1, "value": 8}]}})"));
        QGuiApplication::clipboard()->setText("before");
        ui.chooseFromMenuBar({"Animation", "Copy as CSS"});
        QTRY_VERIFY(ui.status().contains("moves like “n”"));
        const QString css = QGuiApplication::clipboard()->text();
        QVERIFY(css.contains("0% { translate: 0 0px; animation-timing-function: ease-out; }"));
        QVERIFY(css.contains("100% { translate: 0 8px; }"));
        QCOMPARE(ui.undoSteps(), 0);

        ui.chooseFromMenuBar({"Animation", "New Animation"});
        ui.chooseFromMenuBar({"Animation", "Copy as CSS"});
        QTRY_VERIFY(ui.status().contains("Nothing moves"));
        QCOMPARE(QGuiApplication::clipboard()->text(), css);
    }

    void nodesAreAddedRenamedReparentedReorderedAndDeleted()
    {
        Driver ui(test::oneNodeWith(R"({"property": "x", "curve": {"keys": [{"time": 0, "value": 3}]}})"));
        ui.choose("Add a node", "Add Ellipse");
        auto *list = ui.find<RowList>("Nodes");
        Driver::doubleClick(list->viewport(), list->rowRect(0).center());
        Driver::typeLine("<b>hero");
        Driver::press(Qt::Key_D, Qt::ControlModifier);
        QCOMPARE(names(ui.project().nodes), (QStringList{"<b>hero", "ellipse", "<b>hero-2"}));
        QCOMPARE(ui.document.animation()->tracks.size(), 2U);

        VERIFY_DRAG(ui, list->viewport(), list->rowRect(2).center(), list->rowRect(0).topLeft() + QPoint(50, 2));
        QCOMPARE(names(ui.project().nodes), (QStringList{"<b>hero-2", "<b>hero", "ellipse"}));
        VERIFY_DRAG(ui, list->viewport(), list->rowRect(0).center(), list->rowRect(2).center());
        QCOMPARE(findByName(ui.project().nodes, "<b>hero-2")->parent, findByName(ui.project().nodes, "ellipse")->id);

        ui.clickRow("Nodes", 1);
        Driver::press(Qt::Key_Delete);
        QCOMPARE(names(ui.project().nodes), QStringList("<b>hero"));
        QCOMPARE(ui.document.animation()->tracks.size(), 1U);
    }

    void aNewAnimationIsNamedByTyping()
    {
        Driver ui(test::oneNodeWith(""));
        ui.click("New Animation");
        Driver::typeLine("slash");
        QTRY_COMPARE(test::qText(ui.document.animation()->name), "slash");
        QVERIFY(ui.workspace.commands.isOn(Command::Snap) && ui.workspace.commands.isOn(Command::Loop));
    }

    void aFormulaSaysWhereItDividesByZero()
    {
        Driver ui(test::oneNodeWith(R"({"property": "x", "curve": {"formula": "t"}})"));
        const auto isSaid = [&] {
            return std::ranges::any_of(ui.window.findChildren<QLabel *>(), [](const QLabel *label) {
                return label->isVisible() && label->text().startsWith("At 0.5 s it gives no number");
            });
        };
        ui.enter("Formula", "1 / (t - 0.5)");
        QTRY_VERIFY(isSaid());
        ui.enter("Formula", "1 / (t + 0.5)");
        QTRY_VERIFY(!isSaid());
    }

    void animationsKeepTheirReferences()
    {
        Driver ui(test::oneNodeWith(""));
        ui.click("New Animation");
        ui.click("Animation");
        ui.enter("Name", "idle");
        ui.enter("Default fade", "0.25");
        ui.clickRow("Animations", 0);
        ui.choose("Then", "idle");
        auto *list = ui.find<RowList>("Animations");
        VERIFY_DRAG(ui, list->viewport(), list->rowRect(0).center(), list->rowRect(1).bottomLeft() + QPoint(50, -2));
        QCOMPARE(names(ui.project().animations), (QStringList{"idle", "a"}));
        QCOMPARE(ui.project().animations[1].next, ui.project().animations[0].id);
        QCOMPARE(ui.project().fade, 0.25);

        ui.clickRow("Animations", 0);
        Driver::press(Qt::Key_Delete);
        QVERIFY(!ui.project().animations.at(0).next);
    }

    void sheetsClipsAndFramesAreRenamedAndCopied()
    {
        Driver ui(test::runnerSheet() + ',' + test::oneNodeWith(R"({"property": "frame", "clip": "c"})"));
        ui.click("Project");
        for (const QString list : {"Sheets", "Clips"}) {
            ui.clickRow(list, 0);
            Driver::press(Qt::Key_D, Qt::ControlModifier);
            Driver::press(Qt::Key_F2);
            Driver::typeLine("twin");
            auto *rows = ui.find<RowList>(list);
            VERIFY_DRAG(ui, rows->viewport(), rows->rowRect(1).center(), rows->rowRect(0).topLeft() + QPoint(50, 2));
        }
        QCOMPARE(names(ui.project().sheets), (QStringList{"twin", "s"}));
        QCOMPARE(names(ui.project().clips), (QStringList{"twin", "c"}));
        QCOMPARE(ui.project().clipOf(ui.track(0))->name, "c");

        ui.click("Motion");
        auto *sheet = ui.find<SheetCanvas>("Sprite sheet");
        Driver::click(sheet, sheet->rectOf(ui.document.sheet()->frames[0]).center());
        ui.enter("Frame name", "idle");
        ui.chooseFromMenuBar({"Sheet", "Add Selected Frames to Clip"});
        QCOMPARE(ui.project().frame(ui.document.clip()->frames.items().at(3).frame)->name, "idle");
    }

    void whatIsTypedGoesToTheNodeThatItWasTypedFor()
    {
        Driver ui(test::oneNodeWith(""));
        Driver::click(ui.find<QLineEdit>("x"), {10, 10});
        Driver::press(Qt::Key_7);
        ui.choose("Add a node", "Add Ellipse");
        QCOMPARE(ui.project().nodes.at(0).rest[Property::X], 7.0);
        QCOMPARE(ui.project().nodes.at(1).rest[Property::X], 0.0);
    }

    void aLockedTrackRefusesEditsFromAnyPanel()
    {
        Driver ui(test::oneNodeWith(R"({"property": "x", "curve": {"keys": [{"time": 0, "value": 3}]}})"));
        ui.chooseFromMenuBar({"Track", "Lock or Unlock"});
        ui.enter("x", "9");
        QVERIFY(ui.status().contains("locked"));
        QVERIFY(!ui.document.isModified());
    }

    void aRefusedEditSaysWhyAndChangesNothing()
    {
        Driver ui(test::oneNodeWith(R"({"property": "x", "curve": {"formula": "t"}})"));
        ui.enter("Formula", "sin(");
        QVERIFY2(ui.status().contains("expected a value"), qPrintable(ui.status()));
        QCOMPARE(ui.find<QLineEdit>("Formula")->text(), "sin(");
        Driver::press(Qt::Key_Escape);
        QCOMPARE(ui.find<QLineEdit>("Formula")->text(), "t");
        ui.enter("Gain", "lots");
        QVERIFY(ui.status().contains("\"lots\" is not a number"));
        QVERIFY(!ui.document.isModified());
    }

    void aNumberScrubsAndTheHistoryGoesBack()
    {
        Driver ui(test::oneNodeWith(""));
        VERIFY_DRAG(ui, ui.find<QLineEdit>("x"), {10, 10}, {50, 10});
        QCOMPARE(poseAt(ui, 0).x, 20.0);
        ui.enter("opacity", "50");
        QCOMPARE(poseAt(ui, 0).opacity, 0.5);

        ui.chooseFromMenuBar({"View", "Panels", "History"});
        auto *history = ui.find<QUndoView>("Undo history");
        Driver::click(history->viewport(), history->visualRect(history->model()->index(0, 0)).center());
        QVERIFY(!ui.document.isModified());
    }

    void theDiamondAddsAndRemovesAKey()
    {
        Driver ui(test::oneNodeWith(""));
        ui.transport.seek(0.3);
        ui.click("Key rotation");
        ui.enter("rotation", "30");
        QCOMPARE(ui.keys(0)[1].time, 0.3);
        QCOMPARE(ui.keys(0)[1].number(), 30.0);
        ui.click("Key rotation");
        QCOMPARE(ui.keys(0).size(), 1U);
    }

    void aWaveIsSharedAndMadeUnique()
    {
        Driver ui(test::oneNodeWith(""));
        ui.choose("Animate a property", "x");
        ui.choose("Curve", "Wave");
        ui.choose("Wave shape", "Triangle");
        ui.enter("Wave period", "0.5");
        ui.enter("Gain", "8");
        ui.click("Share Curve");
        ui.enter("Curve name", "hop");
        ui.choose("Animate a property", "rotation");
        ui.choose("Curve", "Shared: hop");
        ui.click("Alternate");
        QCOMPARE(poseAt(ui, 0.625).x, 4.0);
        QCOMPARE(poseAt(ui, 0.625).rotation, -0.5);
        QCOMPARE(ui.find<QLabel>("Used by")->text(), "n · x (a)\nn · rotation (a)");

        ui.click("Make Unique");
        ui.enter("Wave period", "1");
        QCOMPARE(poseAt(ui, 0.25).x, 8.0);
        QCOMPARE(poseAt(ui, 0.25).rotation, 0.5);
    }

    void aSpringIsGivenEitherWay()
    {
        Driver ui(test::oneNodeWith(R"({"property": "x", "curve": {"keys": [{"time": 0, "value": 1}]}})"));
        ui.choose("Follow", "Spring");
        ui.choose("Preset", "Smooth");
        QCOMPARE(ui.find<QLineEdit>("Stiffness")->text(), "157.91"); // (2π / 0.5)²
        ui.enter("Stiffness", "100");
        ui.enter("Damping", "10");
        QCOMPARE(ui.find<QLineEdit>("Bounce")->text(), "0.5");
        ui.click("Own start");
        const double halfSwing = pi / std::sqrt(75.0);
        COMPARE_NEAR(poseAt(ui, halfSwing).x, 1 + std::exp(-5 * halfSwing), 1e-7);
        const auto labels = ui.window.findChildren<QLabel *>();
        QVERIFY(std::ranges::any_of(
            labels, [](const QLabel *label) { return label->text() == "Settles in 0.88 s, overshoots 16%"; }));
    }

    void aBounceSquashesAndFires()
    {
        Driver ui(test::oneNodeWith(""));
        ui.choose("Animate a property", "stretch");
        ui.choose("Curve", "Bounce");
        ui.enter("Drop height", "50");
        ui.enter("Gravity", "400");
        ui.click("Impacts");
        ui.enter("Impact event", "thud");
        COMPARE_NEAR(poseAt(ui, 0.5).scaleY, 0.6, 1e-9); // It lands after √(2 × 50 / 400) s.
        QSignalSpy fired(&ui.transport, &Transport::eventFired);
        ui.transport.seek(0.4);
        ui.transport.advance(0.2);
        QCOMPARE(fired.size(), 1);
    }

    void aPaletteCopiesAndAChaseAreSetUp()
    {
        Driver ui(test::oneNodeWith(""));
        ui.choose("Animate a property", "tint");
        ui.choose("Curve", "Formula");
        ui.enter("Formula", "t");
        ui.answer([&] { ui.click("Colour 2"); },
                  [](QWidget *dialog) {
                      qobject_cast<QColorDialog *>(dialog)->setCurrentColor(Qt::blue);
                      Driver::press(Qt::Key_Return);
                  });
        ui.click("Node");
        ui.enter("Copies", "3");
        ui.enter("Stagger", "0.1");
        QCOMPARE(poseAt(ui, 0.8, 2).x, 48.0);
        QCOMPARE(poseAt(ui, 0.8, 2).tint, (Color{0, 0, 1})); // A gain of 4, at 0.6 s.

        ui.choose("To a target", "Tween");
        ui.enter("Trip time", "3");
        ui.choose("On arrival", "a");
        QCOMPARE(std::get<TweenSettings>(ui.document.node()->chase->method.kind).duration, 3.0);
        QCOMPARE(ui.document.node()->chase->arrived, ui.document.animation()->id);
    }
};

FLIPTWEEN_SUITE(PanelsTest)
#include "panels_test.moc"
