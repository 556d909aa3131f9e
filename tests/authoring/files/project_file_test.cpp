#include "authoring/files/made_image.h"
#include "authoring/files/project_file.h"
#include "tests/authoring/pictures.h"
#include "tests/authoring/projects.h"

using namespace fliptween;
using namespace fliptween::test;

class ProjectFileTest : public QObject {
    Q_OBJECT

    static QString storedImage(const Scratch &scratch, const QString &file)
    {
        return QJsonDocument::fromJson(scratch.read(file))["sheets"][0]["image"].toString();
    }

private Q_SLOTS:
    void savingWhatWasLoadedGivesTheSameBytes()
    {
        const Scratch scratch;
        const QString file = scratch.write("héro 1.flip.json", everythingText());
        const Project project = loadProject(file);
        QCOMPARE(inputFiles(project),
                 (QStringList{scratch.path("art/hero.png"), scratch.path("art/1.png"), scratch.path("art/2.png")}));
        QCOMPARE(saveProject(project, file), project);
        QCOMPARE(scratch.read(file).toStdString(), everythingText());
    }

    void savedElsewhereItStillFindsItsImages()
    {
        const Scratch scratch;
        const Project project = loadProject(scratch.write("one/a.flip.json", everythingText()));
        saveProject(project, scratch.path("two/deep/b.flip.json"));
        QCOMPARE(storedImage(scratch, "two/deep/b.flip.json"), "../../one/art/hero.png");
        QCOMPARE(loadProject(scratch.path("two/deep/b.flip.json")), project);
    }

    void pathsHoldThroughALinkedFolder()
    {
        const Scratch scratch;
        const Project project = loadProject(scratch.write("one/a.flip.json", everythingText()));
        QVERIFY(QDir(scratch.path()).mkpath("far/away") && QFile::link(scratch.path("far/away"), scratch.path("near")));
        if (!QFileInfo(scratch.path("near")).isSymbolicLink())
            QSKIP("This system has no symbolic links.");
        saveProject(project, scratch.path("near/b.flip.json"));
        QCOMPARE(storedImage(scratch, "far/away/b.flip.json"), "../../one/art/hero.png");
        QCOMPARE(loadProject(scratch.path("near/b.flip.json")), project);
    }

    void aFolderThatWasReachedByALinkCanBeMoved()
    {
        const Scratch scratch;
        scratch.write("real/art/hero.png", stripImage(2));
        QVERIFY(QFile::link(scratch.path("real"), scratch.path("link")));
        if (!QFileInfo(scratch.path("link")).isSymbolicLink())
            QSKIP("This system has no symbolic links.");
        Project project = loadProject(scratch.write("real/a.flip.json", everythingText()));
        project.sheets.front().madeImage = {};
        project.sheets.front().image = scratch.path("link/art/hero.png").toStdString();
        saveProject(project, scratch.path("link/a.flip.json"));
        QCOMPARE(storedImage(scratch, "real/a.flip.json"), "art/hero.png");
    }

    void aCopyOfAProjectKeepsItsMadeImage()
    {
        const Scratch scratch;
        Project project = loadProject(scratch.write("a.flip.json", everythingText()));
        const auto saveWith = [&](int cells) {
            project.sheets.front().madeImage = encodeMadeImage(stripImage(cells));
            project = saveProject(project, scratch.path("a.flip.json"));
            return storedImage(scratch, "a.flip.json");
        };
        const QString first = saveWith(1);
        QCOMPARE(saveWith(2), first);
        QVERIFY(QFile::copy(scratch.path("a.flip.json"), scratch.path("backup.flip.json")));
        QCOMPARE(scratch.image(saveWith(3)).width(), 48);
        QCOMPARE(scratch.image(first).width(), 32);
    }

    void aFailedSaveChangesNothing()
    {
        const Scratch scratch;
        const QString image = scratch.write("art/hero.png", stripImage(2));
        const QString file = scratch.write("a.flip.json", everythingText());
        const auto before = scratch.contents();
        Project project = loadProject(file);
        VERIFY_MENTIONS(errorOf([&] { saveProject(project, image); }), "hero.png: is one of the project's images");
        VERIFY_MENTIONS(errorOf([&] { saveProject(project, scratch.path("art")); }), "art: cannot be written");
        VERIFY_MENTIONS(errorOf([&] { saveProject(project, file + "/b.json"); }), "its folder cannot be made");
        project.sheets.front().image = ":/no/such/example.png";
        project.sheets.front().madeImage = {};
        VERIFY_MENTIONS(errorOf([&] { saveProject(project, file); }), "example.png: cannot be read");
        QCOMPARE(scratch.contents(), before);
    }

    void errorsNameTheFileAndThePlace()
    {
        const Scratch scratch;
        const QString file = scratch.write("bad.flip.json", projectText("'nodes': [{'name': 'n', 'colour': 1}]"));
        VERIFY_MENTIONS(errorOf([&] { loadProject(file); }), file + ": nodes[0].colour: unknown key");
        VERIFY_MENTIONS(errorOf([&] { loadProject(scratch.path("gone.json")); }), "gone.json: cannot be read");
    }

    void namesAProjectAfterItsFile()
    {
        QCOMPARE(projectName("art/hero.flip.json"), "hero");
        QCOMPARE(projectName("hero.v2.JSON"), "hero.v2");
    }
};

FLIPTWEEN_SUITE(ProjectFileTest)
#include "project_file_test.moc"
