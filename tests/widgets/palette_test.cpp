#include "tests/runtime/scenes.h"
#include "tests/widgets/driver.h"
#include "widgets/common/row_list.h"
#include <QAbstractButton>

#include <QLabel>
#include <QSettings>

using namespace fliptween;
using test::Driver;

/// Finding commands, nodes and animations by name, and changing shortcuts.
class PaletteTest : public QObject {
    Q_OBJECT

    /// Opens the palette, types `query`, and does `act`, which must close it.
    static void search(const Driver &ui, const QString &query, const std::function<void()> &act)
    {
        ui.answer([] { Driver::press(Qt::Key_P, Qt::ControlModifier); },
                  [&](QWidget *dialog) {
                      QTest::keyClicks(dialog->focusWidget(), query);
                      act();
                  });
    }

    static void enter() { Driver::press(Qt::Key_Return); }
    static void escape() { Driver::press(Qt::Key_Escape); }
    static QString hint(const Driver &ui) { return ui.find<QLabel>("Hint")->text(); }

    static QStringList titles(const Driver &ui)
    {
        QStringList found;
        for (const Row &row : ui.find<RowList>("Found")->rows())
            found << QString(row.text).remove("  ✓");
        return found;
    }

    /// Returns what the palette said of it.
    static QString change(const Driver &ui, const QString &query, Qt::Key key, Qt::KeyboardModifiers held = {})
    {
        QString said;
        search(ui, query, [&] {
            ui.click("Change shortcut");
            Driver::press(key, held);
            said = hint(ui);
            if (ui.find<QAbstractButton>("Change shortcut")->isChecked())
                escape();
            escape();
        });
        return said;
    }

private Q_SLOTS:
    void cleanup() { QSettings().clear(); }

    void everyCommandIsListed()
    {
        const Driver ui;
        QStringList listed;
        search(ui, "", [&] {
            listed = titles(ui);
            escape();
        });
        for (const Command command : ui.workspace.commands.all()) {
            const QString title = ui.workspace.commands[command]->text().remove('&').remove(u'…');
            QVERIFY2(listed.contains(title), qPrintable(title));
        }
    }

    void wordsMatchInAnyOrderAndTitlesComeFirst()
    {
        const Driver ui(test::oneNodeWith(""));
        search(ui, "ELL add", enter);
        QVERIFY(ui.document.node()->shape && ui.document.node()->shape->kind == ShapeKind::Ellipse);

        // "Motion Trail and Path" has the word only in its tip.
        QStringList found;
        search(ui, "frame", [&] {
            found = titles(ui);
            escape();
        });
        QVERIFY(found.contains("Ruler in Frames"));
        QVERIFY(found.indexOf("Ruler in Frames") < found.indexOf("Motion Trail and Path"));
        QCOMPARE(ui.undoSteps(), 1);
    }

    void nodesAndAnimationsAreSelectedByKeyOrMouse()
    {
        const Driver ui(R"("nodes": [{"name": "paw left"}, {"name": "paw right"}, {"name": "tail"}],
            "animations": [{"name": "idle", "duration": 1}, {"name": "wag", "duration": 1}])");
        search(ui, "paw", [] {
            Driver::press(Qt::Key_Down);
            enter();
        });
        QCOMPARE(test::qText(ui.document.node()->name), "paw right");
        search(ui, "wag", [&] {
            const auto *list = ui.find<RowList>("Found");
            Driver::doubleClick(list->viewport(), list->rowRect(0).center());
        });
        QCOMPARE(test::qText(ui.document.animation()->name), "wag");
    }

    void whatCannotRunKeepsThePaletteOpen()
    {
        const Driver ui(test::oneNodeWith(""));
        QStringList said;
        for (const char *query : {"redo", "no such thing"}) {
            search(ui, query, [&] {
                enter();
                said << hint(ui);
                escape();
            });
        }
        QCOMPARE(said, (QStringList{"There is nothing for it to act on now.", ""}));
    }

    void aShortcutIsTakenKeptAndGivenBack()
    {
        {
            const Driver ui(test::oneNodeWith(""));
            QCOMPARE(change(ui, "onion skin", Qt::Key_S), "The shortcut was taken from Snap.");
        }
        const Driver ui(test::oneNodeWith(""));
        const Commands &commands = ui.workspace.commands;
        Driver::press(Qt::Key_S);
        Driver::press(Qt::Key_F3);
        QVERIFY(commands.isOn(Command::Onion) && commands.isOn(Command::Snap));
        QVERIFY(commands[Command::Onion]->toolTip().endsWith("(S)"));

        for (const char *query : {"snap", "onion skin"}) {
            search(ui, query, [&] {
                ui.click("Default");
                escape();
            });
        }
        Driver::press(Qt::Key_S);
        Driver::press(Qt::Key_F3);
        QVERIFY(!commands.isOn(Command::Onion) && !commands.isOn(Command::Snap));
        QCOMPARE(QSettings().allKeys().filter("shortcuts/"), QStringList());
    }

    void keysThatTheWindowNeedsAreRefused()
    {
        const Driver ui(test::oneNodeWith(""));
        VERIFY_MENTIONS(change(ui, "onion skin", Qt::Key_Tab), "is needed in lists and fields");
        VERIFY_MENTIONS(change(ui, "onion skin", Qt::Key_F, Qt::AltModifier), "opens a menu");
        QCOMPARE(ui.workspace.commands[Command::Onion]->shortcut(), QKeySequence(Qt::Key_F3));
    }

    void anotherWindowFollowsAChange()
    {
        const Driver first(test::oneNodeWith(""));
        const Driver second(test::oneNodeWith(""));
        change(second, "onion skin", Qt::Key_Comma, Qt::ControlModifier);
        first.window.windowHandle()->requestActivate();
        QTRY_COMPARE(first.workspace.commands[Command::Onion]->shortcut(), QKeySequence(Qt::CTRL | Qt::Key_Comma));
    }
};

FLIPTWEEN_SUITE(PaletteTest)
#include "palette_test.moc"
