#include "authoring/export/export.h"
#include "authoring/files/file_name.h"
#include "authoring/files/output_batch.h"
#include "authoring/files/project_file.h"
#include "tests/authoring/pictures.h"
#include "tests/authoring/projects.h"

#include <QOperatingSystemVersion>

#include <future>

using namespace fliptween;
using namespace fliptween::test;

// The rules for names are those of Microsoft's "Naming Files, Paths, and Namespaces".
class FileNamesTest : public QObject {
    Q_OBJECT

    static constexpr bool isWindows = QOperatingSystemVersion::currentType() == QOperatingSystemVersion::Windows;

    static std::string projectShowing(const std::string &image)
    {
        return projectText("'sheets': [{'name': 's', 'image': '" + image + "', 'frames': []}]");
    }

    static QString refusalOf(const std::function<void()> &work)
    {
        try {
            work();
        } catch (const Error &error) {
            return error.what();
        }
        return {};
    }

    static void writeBoth(const Scratch &scratch)
    {
        OutputBatch batch(scratch.path(), {});
        batch.add("a.png", "new");
        batch.add("b.json", "new");
        batch.commit();
    }

private Q_SLOTS:
    void namesThatWindowsRefuses()
    {
        for (const char *path : {"CON", "aux.png", "a/Nul.flip.json", "com1/a", "LPT9 .gif", "COM².png", "conout$"})
            QVERIFY2(whyNotOnWindows(path).contains("device"), path);
        for (const char *path : {"a:b.png", "C:/a/b:c", "a?", "a*/b", "a<", "a>", "a|", "a\"", "a\tb"})
            QVERIFY2(whyNotOnWindows(path).contains("allows no '"), path);
        for (const char *path : {"a.", "a /b", "..."})
            QVERIFY2(whyNotOnWindows(path).contains("space or a dot"), path);
        for (const char *path : {"C:/My art/勇者.png", "d:", "//server/share/a", "//?/C:/a", "../.a/./b", "console.png",
                                 "aux_0001.png", "hero.aux.png", "COM10", ":/examples/a.png"})
            QVERIFY2(whyNotOnWindows(path).isEmpty(), path);
    }

    void aStemIsNeverADevice()
    {
        QCOMPARE(safeFileStem("Aux"), "Aux_");
        QCOMPARE(safeFileStem("con.old"), "con_.old");
        QCOMPARE(safeFileStem("con/x"), "con_x");
        QCOMPARE(safeFileStem("conga"), "conga");
    }

    void windowsIsAskedForNoSuchName()
    {
        const Scratch scratch;
        for (const char *name : {"CON", "aux.flip.json", "a:b.flip.json", "nul/a.flip.json"}) {
            QCOMPARE(refusalOf([&] { saveProject({}, scratch.path() + '/' + name); }).contains("Windows"), isWindows);
            QCOMPARE(refusalOf([&] { loadProject(scratch.path() + '/' + name); }).contains("Windows"), isWindows);
        }
        QCOMPARE(scratch.contents().size(), isWindows ? 0 : 4);
    }

    void aProjectWarnsOfNamesThatWillNotTravel()
    {
        const Scratch scratch;
        Project project;
        for (const char *name : {"art/hit.wav", "art/hit.wav", "Art/HIT.wav", "aux.wav"})
            project.sounds.push_back({.name = name, .file = scratch.path(name).toStdString()});
        QCOMPARE(portabilityWarnings(project, scratch.path("a.flip.json")),
                 (QStringList{"Art/HIT.wav: Windows takes this and art/hit.wav for one file",
                              "aux.wav: Windows keeps the name AUX for a device"}));
    }

    void aPathInAnotherCaseFindsItsFile()
    {
        const Scratch scratch;
        const QString image = scratch.write("Art/Héro.png", stripImage(2));
        const Project project = loadProject(scratch.write("a.flip.json", projectShowing(R"(art\\HÉRO.PNG)")));
        QCOMPARE(pathKey(inputFiles(project).front()), pathKey(image));
        // As macOS may write it, with the accent apart.
        QCOMPARE(inputFiles(loadProject(scratch.write("b.flip.json", projectShowing(R"(Art/He\u0301ro.png)")))).front(),
                 image);
    }

    void aPathThatWasRespelledIsWarnedOfUntilItIsSaved()
    {
        const Scratch scratch;
        scratch.write("art/hero.png", stripImage(2));
        const QString file = scratch.write("a.flip.json", projectShowing("art/Hero.png"));
        QStringList warnings;
        const Project project = loadProject(file, nullptr, &warnings);
        QCOMPARE(warnings.filter("art/Hero.png: its file is spelled art/hero.png").size(), isWindows ? 0 : 1);
        saveProject(project, file);
        warnings.clear();
        loadProject(file, nullptr, &warnings);
        QCOMPARE(warnings, QStringList());
    }

    void ofTwoSpellingsNoneIsGuessed()
    {
        const Scratch scratch;
        scratch.write("hero.png", "one");
        scratch.write("Hero.png", "another");
        for (const char *name : {"hero.png", "Hero.png", "HERO.png", "gone/hero.png"})
            QCOMPARE(DiskSpelling().of(scratch.path(name)), scratch.path(name));
    }

    void aSourceIsSafeUnderAnySpelling()
    {
        const Scratch scratch;
        const QString source = scratch.write("hero.png", "art");
        const QString refusal = refusalOf([&] {
            OutputBatch batch(scratch.path(), {source});
            batch.add("HERO.PNG", "export");
            batch.commit();
        });
        QCOMPARE(refusal.contains("is one of the sources"), isWindows);
        QCOMPARE(scratch.read("hero.png"), "art");
    }

    void animationsThatWouldShareFilesAreNamed()
    {
        const Scratch scratch;
        const Project project = projectOf("'animations': [{'name': 'Hit'}, {'name': 'run'}, {'name': 'hit'}]");
        const auto warningsOf = [&](const std::string &animation) {
            return exportProject(*findExportFormat("png"), {project, {}, scratch.path(), {.animation = animation}})
                .filter("different folders");
        };
        QVERIFY(warningsOf("Hit").join("").contains("\"hit\""));
        QCOMPARE(warningsOf("run"), QStringList());
    }

    // On Windows, a QFile holds a file as most programs do. Elsewhere nothing does.

    void aHeldFileStopsTheWholeExport()
    {
        const Scratch scratch;
        scratch.write("a.png", "old");
        QFile held(scratch.write("b.json", "old"));
        QVERIFY(held.open(QIODevice::ReadOnly));
        const QString refusal = refusalOf([&] { writeBoth(scratch); });
        QCOMPARE(refusal.contains("b.json: cannot be replaced, as another program has it open"), isWindows);
        const QByteArray expected = isWindows ? "old" : "new";
        QCOMPARE(scratch.contents(), (QMap<QString, QByteArray>{{"a.png", expected}, {"b.json", expected}}));
    }

    void aHeldProjectStaysWhole()
    {
        const Scratch scratch;
        QFile held(scratch.write("a.flip.json", "old"));
        QVERIFY(held.open(QIODevice::ReadOnly));
        QCOMPARE(refusalOf([&] { saveProject({}, held.fileName()); }).contains("has it open"), isWindows);
        QCOMPARE(scratch.contents().keys(), QStringList{"a.flip.json"});
        QCOMPARE(scratch.read("a.flip.json") == "old", isWindows);
    }

    void aFileThatIsSoonLetGoIsReplaced()
    {
        const Scratch scratch;
        QFile held(scratch.write("b.json", "old"));
        QVERIFY(held.open(QIODevice::ReadOnly));
        std::future<void> writing = std::async(std::launch::async, [&] { writeBoth(scratch); });
        QCOMPARE(writing.wait_for(std::chrono::milliseconds(300)) == std::future_status::timeout || !isWindows, true);
        held.close();
        writing.get();
        QCOMPARE(scratch.read("b.json"), "new");
    }
};

FLIPTWEEN_SUITE(FileNamesTest)
#include "file_names_test.moc"
