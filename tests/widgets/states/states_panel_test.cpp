#include "tests/widgets/states/playground_driver.h"
#include "widgets/states/blend_line.h"
#include "widgets/states/compass_rose.h"

#include <QApplication>
#include <QLineEdit>
#include <QSettings>

using namespace fliptween;
using test::PlaygroundDriver;

class StatesPanelTest : public QObject {
    Q_OBJECT

    static QString blendText(const PlaygroundDriver &ui)
    {
        QStringList words;
        for (const auto &[value, animation] : std::get<Blend>(std::get<StateMotion>(ui.state("move").play)).at)
            words << QString("%1:%2").arg(value).arg(findById(ui.project().animations, animation)->name.c_str());
        return words.join(' ');
    }

private Q_SLOTS:
    void cleanup() { QSettings().clear(); }

    void draggingChangesPriorityAndMistakesAreFlagged()
    {
        PlaygroundDriver ui("Hero");
        QCOMPARE(ui.row("States", "jump").subtitle, "when not grounded and vy below 0");
        auto *list = ui.find<RowList>("States");
        const auto dragRow = [&](const char *name, const char *below) {
            ui.drag(list->viewport(), list->rowRect(ui.rowOf("States", name)).center(),
                    list->rowRect(ui.rowOf("States", below)).center() + QPoint(0, 8));
        };
        dragRow("jump", "fall");
        QCOMPARE(ui.row("States", "jump").detail, "never reached");
        QVERIFY(ui.find<QLabel>("State warning")->text().contains("“fall”, above it, always wins"));
        dragRow("jump", "idle");
        QVERIFY(ui.status().contains("last state") && ui.undoSteps() == 1);
        ui.press(Qt::Key_Delete);
        QCOMPARE(ui.row("Inputs", "vy").detail, "unused");
    }

    void aMachineIsBuiltFromMenus()
    {
        PlaygroundDriver ui("Hero");
        ui.chooseFromMenuBar({"States", "Delete Machine"});
        ui.click("Add Machine");
        ui.chooseFromMenuBar({"States", "Add Switch"});
        ui.typeLine("crouch");
        ui.pick("Animations", "land");
        ui.chooseFromMenuBar({"States", "Add State"});
        QCOMPARE(ui.row("States", "land").detail, "needs a condition");
        ui.choose("Add a condition to “When”", "not crouch");
        ui.choose("When clause 1 relation", "is on");
        ui.choose("From", "idle");
        ui.choose("Hold", "To its end");
        QCOMPARE(ui.row("States", "land").subtitle, "when crouch, from idle");
        QVERIFY(ui.state("land").hold == "end");

        ui.pick("Inputs", "crouch");
        ui.enter("Name", "duck");
        QCOMPARE(ui.state("land").when, "duck");
        ui.click("duck");
        ui.run(0.1);
        QCOMPARE(ui.litState(), "land");
    }

    void aConditionIsTypedWithCompletionAndErrorsInPlace()
    {
        PlaygroundDriver ui("Hero");
        ui.pick("States", "fall");
        auto *field = ui.find<QLineEdit>("When");
        ui.click(field, field->rect().center());
        field->selectAll();
        QTest::keyClicks(field, "not gr");
        QVERIFY(QApplication::activePopupWidget());
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
        QTest::keyClicks(field, " and vz");
        QCOMPARE(field->text(), "not grounded and vz");
        QCOMPARE(ui.find<QLabel>("When error")->text(), "there is no input named \"vz\"");
        QTest::keyClick(field, Qt::Key_Backspace);
        QTest::keyClicks(field, "y > 9");
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, ui.find("When error"));
        QTest::keyClick(field, Qt::Key_Return);
        QCOMPARE(ui.row("States", "fall").subtitle, "when not grounded and vy above 9");
        QCOMPARE(ui.undoSteps(), 1);

        ui.window.activateWindow(); // Off screen, nothing else does once the list has closed.
        QVERIFY(QTest::qWaitForWindowActive(&ui.window));
        ui.enter("When clause 2 value", "20");
        ui.click("Remove When clause 1");
        QCOMPARE(ui.state("fall").when, "vy > 20");
    }

    void aBlendIsALineWithItsAnimationsOnIt()
    {
        PlaygroundDriver ui("Hero");
        ui.pick("States", "move");
        auto *line = static_cast<BlendLine *>(ui.find("Blend line"));
        ui.dropAnimation("idle", line, {line->xOf(0), 40});
        QCOMPARE(blendText(ui), "0:idle 36:walk 90:run");
        VERIFY_DRAG(ui, line, {line->xOf(36), 40}, {line->xOf(100), 40});
        QCOMPARE(blendText(ui), "0:idle 90:run 100:walk");
        ui.chooseFromContextMenu(line, {line->xOf(0), 40}, "Remove from Blend");
        QCOMPARE(blendText(ui), "90:run 100:walk");
    }

    void aCompassIsARoseToDropAnimationsOn()
    {
        PlaygroundDriver ui("Hero");
        ui.pick("States", "fall");
        ui.choose("Plays", "A compass");
        auto *rose = static_cast<CompassRose *>(ui.find("Compass"));
        ui.dropAnimation("jump", rose, rose->centreOf(6));
        ui.click(rose, rose->centreOf(2));
        ui.choose("Direction", "land");
        const auto &points = std::get<Compass>(ui.state("fall").play).points;
        for (const auto &[point, name] : {std::pair(0U, "fall"), {2, "land"}, {6, "jump"}})
            QVERIFY(points[point] == StateMotion(findByName(ui.project().animations, name)->id));
    }

    void anAnimationThatIsDroppedOnTheListBecomesAState()
    {
        PlaygroundDriver ui("Hero");
        auto *list = ui.find<RowList>("States");
        ui.dropAnimation("walk", list, list->rowRect(2).topLeft() + QPoint(60, 2));
        QCOMPARE(ui.rowOf("States", "walk"), 2U);
    }
};

FLIPTWEEN_SUITE(StatesPanelTest)
#include "states_panel_test.moc"
