#include "tests/process/editor_process.h"

#include <csignal>

#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/resource.h>

using namespace fliptween::test;

class CrashTest : public QObject {
    Q_OBJECT

    static constexpr auto heroFile = "work/hero.flip.json";
    /// Bytes that a file may grow to. The project is larger, and the settings are not.
    static constexpr rlim_t roomOnDisk = 20'000;

    /// One node at x = 100.
    static QByteArray writeHero(const Scratch &scratch, int keys = 2000)
    {
        std::string list = "{'time': 0, 'value': 0}";
        for (int i = 1; i < keys; ++i)
            list += ", {'time': " + std::to_string(i) + ", 'value': 0}";
        scratch.write(heroFile, projectText("'curves': [{'name': 'c', 'keys': [" + list
                                            + "]}], "
                                              "'nodes': [{'name': 'n', 'x': 100}], 'animations': [{'name': 'a'}]"));
        return scratch.read(heroFile);
    }

    /// NaN unless the file is whole.
    static double savedX(const Scratch &scratch, const QString &file = heroFile)
    {
        return QJsonDocument::fromJson(scratch.read(file))["nodes"][0]["x"].toDouble(qQNaN());
    }

    static QByteArrayList copies(const Scratch &scratch)
    {
        QByteArrayList found;
        const QDir folder(scratch.path("home/Fliptween/Fliptween/recovery"));
        for (const QString &name : folder.entryList({"*.unsaved"})) {
            if (QFile file(folder.filePath(name)); file.open(QIODevice::ReadOnly))
                found << file.readAll();
        }
        return found;
    }

    static bool comesToKeep(const Scratch &scratch, int x)
    {
        const QByteArray text = "\"x\": " + QByteArray::number(x);
        return QTest::qWaitFor([&] { return copies(scratch).join().contains(text); }, 30'000);
    }

    /// Waits for the hero to open, moves it, and tells whether that comes to be autosaved.
    static bool keepsNudges(EditorProcess &editor, const Scratch &scratch, int times)
    {
        editor.waitFor("hero");
        editor.nudge(times);
        return comesToKeep(scratch, 100 + times);
    }

    static void saveAs(EditorProcess &editor, const QString &path)
    {
        editor.send("keys Ctrl+Shift+S");
        editor.waitFor("Save Project");
        editor.send("type " + path);
        editor.send("keys Return");
        editor.waitFor(QFileInfo(path).fileName() + " —");
    }

private Q_SLOTS:
    void editsComeBackAfterTwoCrashes()
    {
        const Scratch scratch;
        const QByteArray before = writeHero(scratch);
        EditorProcess first(scratch, {heroFile});
        QVERIFY(keepsNudges(first, scratch, 3));
        first.kill();

        EditorProcess second(scratch);
        second.answer("Restore your unsaved work on hero.flip.json?", "Restore");
        second.waitFor("hero.flip.json*");
        second.kill();
        QCOMPARE(scratch.read(heroFile), before);

        EditorProcess third(scratch, {heroFile});
        third.answer("Restore your unsaved work", "Restore");
        third.waitFor("hero.flip.json*");
        third.send("keys Ctrl+Q");
        third.answer("Save the changes", "Save");
        QVERIFY(third.ends(QProcess::NormalExit));
        QCOMPARE(savedX(scratch), 103);
        QVERIFY(copies(scratch).empty());
    }

    void untitledWorkComesBackWithTheImageThatItsImportMade()
    {
        const Scratch scratch;
        QStringList pictures;
        for (int i = 1; i <= 2; ++i)
            pictures << scratch.write(QString("art/walk%1.png").arg(i), stripImage(1, 13 + i));
        EditorProcess first(scratch, pictures);
        QVERIFY(QTest::qWaitFor(
            [&] {
                first.send("focus Stage"); // Until the import ends, there is nothing to move.
                return first.send("keys Right").contains('*');
            },
            30'000));
        QTRY_VERIFY_WITH_TIMEOUT(!copies(scratch).empty(), 30'000);
        first.kill();
        QVERIFY(QDir(scratch.path("art")).removeRecursively());

        EditorProcess second(scratch);
        second.answer("It was never saved", "Restore");
        second.waitFor("Untitled (walk)*");
        saveAs(second, scratch.path("walk.flip.json"));
        QVERIFY(savedX(scratch, "walk.flip.json") >= 1);
        const QJsonValue sheet = QJsonDocument::fromJson(scratch.read("walk.flip.json"))["sheets"][0];
        QCOMPARE(scratch.image(sheet["image"].toString()).pixel(0, 0), qRgb(0, 100, 200));
    }

    void twoEditorsKeepTheirWorkApart()
    {
        const Scratch scratch;
        writeHero(scratch);
        EditorProcess first(scratch, {heroFile});
        QVERIFY(keepsNudges(first, scratch, 1));

        EditorProcess second(scratch, {heroFile});
        second.waitFor("hero.flip.json —"); // It opens nothing while it offers to restore.
        second.nudge(2);
        QVERIFY(comesToKeep(scratch, 102));
        second.send("keys Ctrl+Q");
        second.answer("Save the changes", "Discard");
        QVERIFY(second.ends(QProcess::NormalExit));
        QCOMPARE(copies(scratch).size(), 1);
        QVERIFY(comesToKeep(scratch, 101));
    }

    void anOfferStandsUntilItIsDiscarded()
    {
        const Scratch scratch;
        writeHero(scratch);
        EditorProcess first(scratch, {heroFile});
        QVERIFY(keepsNudges(first, scratch, 1));
        first.kill();
        for (const auto &[button, left] : {std::pair("Not Now", 1), {"Discard", 0}}) {
            EditorProcess next(scratch, {heroFile});
            next.answer("Restore your unsaved work", button);
            next.waitFor("hero.flip.json —");
            next.send("keys Ctrl+Q");
            QVERIFY(next.ends(QProcess::NormalExit));
            QCOMPARE(copies(scratch).size(), left);
        }
    }

    void deathInTheMiddleOfWritingLosesNothing()
    {
        const Scratch scratch;
        const QByteArray before = writeHero(scratch);
        EditorProcess first(scratch, {heroFile}, [] { std::signal(SIGXFSZ, SIG_DFL); });
        QVERIFY(keepsNudges(first, scratch, 4));
        first.limitFiles(roomOnDisk); // The system kills it as the file passes that size.
        first.send("keys Ctrl+S");
        QVERIFY(first.ends(QProcess::CrashExit));
        QCOMPARE(scratch.read(heroFile), before);

        EditorProcess second(scratch);
        second.answer("Restore your unsaved work", "Restore");
        second.waitFor("hero.flip.json*");
        second.send("keys Ctrl+S");
        second.waitFor("hero.flip.json —");
        QCOMPARE(savedX(scratch), 104);
    }

    void aKillAtAnyMomentOfASaveLeavesAWholeFile()
    {
        for (const int milliseconds : {0, 5, 15, 40, 120}) {
            const Scratch scratch;
            writeHero(scratch, 20'000);
            EditorProcess editor(scratch, {heroFile});
            editor.waitFor("hero");
            editor.nudge(1);
            editor.send("keys Ctrl+S");
            QTest::qSleep(milliseconds + 1);
            editor.kill();
            QVERIFY(savedX(scratch) == 100 || savedX(scratch) == 101);
        }
    }

    void aFullDiskKeepsTheFileAndTheEdits()
    {
        const Scratch scratch;
        writeHero(scratch);
        const auto before = scratch.contents("work");
        EditorProcess editor(scratch, {heroFile}, [] { std::signal(SIGXFSZ, SIG_IGN); });
        editor.waitFor("hero");
        editor.limitFiles(roomOnDisk);
        editor.nudge(2);
        editor.send("keys Ctrl+S");
        editor.answer("The project was not saved. Your work is still here.", "OK");
        QCOMPARE(scratch.contents("work"), before);

        editor.limitFiles(RLIM_INFINITY);
        editor.send("keys Ctrl+S");
        editor.waitFor("hero.flip.json —");
        QCOMPARE(savedX(scratch), 102);
    }

    void aReadOnlyFolderKeepsTheFileAndTheEdits()
    {
        const Scratch scratch;
        const QByteArray before = writeHero(scratch);
        const auto permissions = QFile::permissions(scratch.path("work"));
        QVERIFY(QFile::setPermissions(scratch.path("work"), QFile::ReadOwner | QFile::ExeOwner));
        const auto restoring = qScopeGuard([&] { QFile::setPermissions(scratch.path("work"), permissions); });
        // Or root could write there all the same.
        EditorProcess editor(scratch, {heroFile}, [] { prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE); });
        editor.waitFor("hero");
        editor.nudge(2);
        editor.send("keys Ctrl+S");
        editor.answer("Permission denied", "OK");
        QCOMPARE(scratch.read(heroFile), before);
        saveAs(editor, scratch.path("rescued.flip.json"));
        QCOMPARE(savedX(scratch, "rescued.flip.json"), 102);
    }
};

FLIPTWEEN_SUITE(CrashTest)
#include "crash_test.moc"
