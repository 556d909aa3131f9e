#include "app/window/file_open_events.h"
#include "authoring/files/read_file.h"
#include "tests/widgets/driver.h"
#include "widgets/common/key_names.h"

#include <QtWidgets>

using namespace fliptween;
using test::Driver;

/// What macOS needs of the editor, as far as any system can show it.
class MacosTest : public QObject {
    Q_OBJECT

    static void sendFromFinder(const QStringList &files)
    {
        for (const QString &file : files) {
            QFileOpenEvent event(file);
            QCoreApplication::sendEvent(qApp, &event);
        }
    }

    static QList<MainWindow *> editors()
    {
        QList<MainWindow *> windows;
        for (QWidget *widget : QApplication::topLevelWidgets()) {
            if (auto *window = qobject_cast<MainWindow *>(widget))
                windows << window;
        }
        return windows;
    }

    /// For each window, its project's file, or else its first sheet.
    static QStringList openWork()
    {
        QStringList names;
        for (MainWindow *window : editors()) {
            const Document &document = window->workspace().document;
            const auto &sheets = document.project().sheets;
            names << (document.file().isEmpty() && !sheets.empty() ? qString(sheets.front().name)
                                                                   : QFileInfo(document.file()).fileName());
        }
        names.sort();
        return names;
    }

    static QString example(const QString &path) { return test::sourceFile("resources/examples/" + path); }

private Q_SLOTS:
    void cleanup()
    {
        qDeleteAll(editors());
        QSettings().clear();
    }

    void aFileTakesThePlaceOfTheStartScreen()
    {
        FileOpenEvents events;
        const Driver ui;
        sendFromFinder({example("ball/ball.flip.json")});
        QTRY_COMPARE(openWork(), QStringList{"ball.flip.json"});
    }

    void eachProjectGetsOneWindow()
    {
        FileOpenEvents events;
        const Driver ui;
        sendFromFinder({example("ball/ball.flip.json"), example("cow/cow.flip.json")});
        QTRY_COMPARE_WITH_TIMEOUT(openWork(), (QStringList{"ball.flip.json", "cow.flip.json"}), 30'000);
        sendFromFinder({example("ball/ball.flip.json")});
        QTRY_VERIFY(ui.window.isActiveWindow());
        QCOMPARE(editors().size(), 2);
    }

    void artThatComesTogetherMakesOneProjectAndReplacesNoWork()
    {
        FileOpenEvents events;
        const Driver ui(test::oneNodeWith(""));
        sendFromFinder({example("hero/hero_idle.png"), example("hero/hero_run.png")});
        QTRY_COMPARE_WITH_TIMEOUT(openWork(), (QStringList{"hero_idle", "test.flip.json"}), 30'000);
        sendFromFinder({example("cow/cow.flip.json")});
        QTRY_COMPARE_WITH_TIMEOUT(openWork(), (QStringList{"cow.flip.json", "hero_idle", "test.flip.json"}), 30'000);
    }

    void aFileWaitsForADialog()
    {
        FileOpenEvents events;
        Driver ui(test::oneNodeWith(""));
        QDialog question(&ui.window);
        question.open();
        sendFromFinder({example("ball/ball.flip.json")});
        QTest::qWait(400);
        QCOMPARE(editors().size(), 1);
        question.reject();
        QTRY_COMPARE_WITH_TIMEOUT(openWork(), (QStringList{"ball.flip.json", "test.flip.json"}), 30'000);
    }

    void onlyAboutAndQuitMoveToTheApplicationMenu()
    {
        const Commands commands;
        QMap<Command, QAction::MenuRole> moved;
        for (const Command command : commands.all()) {
            if (commands[command]->menuRole() != QAction::NoRole)
                moved[command] = commands[command]->menuRole();
        }
        QVERIFY((moved
                 == QMap<Command, QAction::MenuRole>{{Command::About, QAction::AboutRole},
                                                     {Command::Quit, QAction::QuitRole}}));
    }

    void keysHaveTheirNamesOnEachKeyboard()
    {
        const QString hint = "Ctrl-click or Alt-drag. Alternate with Shift; Ctrl toggles.";
        QCOMPARE(withKeyNames(hint, Keyboard::Mac), "Cmd-click or Option-drag. Alternate with Shift; Cmd toggles.");
        QCOMPARE(withKeyNames(hint, Keyboard::Pc), hint);
    }

    /// Read from the source, as many hints show only in the middle of a drag.
    void everyTextThatNamesCtrlOrAltIsConverted()
    {
        // \x22 is a quotation mark, at which moc would lose its way in a raw string.
        const QRegularExpression text(R"((withKeyNames\(\s*)?(\w+::)?\btr\(((\s*\x22([^\x22\\]|\\.)*\x22)+))");
        const QRegularExpression key(R"(\b(Ctrl|Alt)\b)");
        int converted = 0;
        for (const char *folder :
             {"app/export", "app/files", "app/manual", "app/window", "widgets", "core/authoring"}) {
            QDirIterator files(test::sourceFile(folder), {"*.cpp", "*.h"}, QDir::Files, QDirIterator::Subdirectories);
            while (files.hasNext()) {
                for (const auto &match : text.globalMatch(QString::fromUtf8(readFile(files.next())))) {
                    if (!match.captured(3).contains(key))
                        continue;
                    QVERIFY2(match.capturedLength(1) > 0, qPrintable(files.fileName() + ": " + match.captured(3)));
                    ++converted;
                }
            }
        }
        QVERIFY(converted > 10);
    }
};

FLIPTWEEN_SUITE(MacosTest)
#include "macos_test.moc"
