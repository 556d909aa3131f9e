#include "authoring/document/art_watcher.h"
#include "authoring/files/recovery.h"
#include "authoring/render/images.h"
#include "runtime/model/format_version.h"
#include "tests/authoring/document/documents.h"
#include "tests/authoring/pictures.h"
#include "tests/authoring/projects.h"

#include <QCryptographicHash>

using namespace fliptween;
using namespace fliptween::test;

class ReleasedTest : public QObject {
    Q_OBJECT

    /// Returns the names of the files.
    static QStringList copyVersion(int version, const Scratch &scratch)
    {
        const auto files = scratch.contents(sourceFile(QString("tests/released/%1").arg(version)));
        for (const auto &[name, content] : files.asKeyValueRange())
            scratch.write(name, content.toStdString());
        return files.keys();
    }

    static void addVersions()
    {
        QTest::addColumn<int>("version");
        for (int version = 1; version <= newestFormatVersion; ++version)
            QTest::addRow("version %d", version) << version;
    }

private Q_SLOTS:
    void theFilesAreAsTheyWereSaved_data() { addVersions(); }
    void theFilesAreAsTheyWereSaved()
    {
        QFETCH(const int, version);
        const Scratch scratch;
        QByteArray sums;
        for (const QString &name : copyVersion(version, scratch)) {
            sums += QCryptographicHash::hash(scratch.read(name), QCryptographicHash::Sha256).toHex() + "  "
                    + name.toUtf8() + '\n';
        }
        QCOMPARE(sums, sourceText(QString("tests/released/%1.sha256").arg(version)));
    }

    void projectsOpenAndSaveWhole_data() { addVersions(); }
    void projectsOpenAndSaveWhole()
    {
        QFETCH(const int, version);
        const Scratch scratch;
        const QStringList projects = copyVersion(version, scratch).filter(".flip.json");
        QVERIFY(!projects.isEmpty());
        for (const QString &name : projects) {
            const QJsonDocument before = QJsonDocument::fromJson(scratch.read(name));
            const Project project = loadProject(scratch.path(name));
            QVERIFY(ImageStore().problems(project).empty());
            saveProject(project, scratch.path(name));
            QCOMPARE(QJsonDocument::fromJson(scratch.read(name)), before);
        }
    }

    void artThatIsNowReadAnotherWayLooksAsItDid()
    {
        OpenDocument document;
        copyVersion(1, document.folder);
        ArtWatcher watcher(document);
        const OpenedProject opened = openProjectFile(document.folder.path("reread/reread.flip.json"));
        document.reset(opened.project, opened.stored, opened.images);
        QTRY_VERIFY(document.report().contains("layers.json differs"));
        QVERIFY(document.project().isIdentical(opened.project) && !document.isModified());
        QCOMPARE(document.pixel(8, 8), 0xffff0000U); // The still image of the APNG.
        QCOMPARE(document.images().get(document.project().sheets[1]).exact.size(), QSize(24, 12));

        // Asked for, the layers are merged, and their own image is not saved over.
        const QByteArray layers = document.folder.read("reread/layers.png");
        watcher.reloadAll();
        document.settle();
        QCOMPARE(document.project().sheets[2].frames.size(), 1U);
        document.save(document.file());
        document.settle();
        QCOMPARE(document.saves, {"saved"});
        QCOMPARE(document.folder.read("reread/layers.png"), layers);
    }

    void theyMoveAsTheFormatSays()
    {
        Pose pose(Scene::load(sourceFile("tests/released/1/every-feature.flip.json").toStdString()));
        pose.sample("rest", 0.05);
        const NodePose &orb = pose.node("orb");
        COMPARE_NEAR(orb.x, 5, 1e-9);         // Half way along a linear segment to 10.
        COMPARE_NEAR(orb.y, 40 * 0.05, 1e-9); // pingpong(40 t, width)
        COMPARE_NEAR(orb.rotation, 90 * 0.05, 1e-9);
        COMPARE_NEAR(orb.opacity, 0.05, 1e-9);
        COMPARE_NEAR(orb.scaleX, 0.05 * (1 - std::cos(0.1 * std::numbers::pi)) / 2, 1e-9);
        COMPARE_NEAR(pose.node("hero").y, 8 - 64 * 0.05 * 0.05 / 2, 1e-9);
        pose.sample("cheer", 0.1);
        QCOMPARE(qText(pose.node("hero").frame), "C");
    }

    void workThatACrashLeftIsRestored()
    {
        const Scratch scratch;
        copyVersion(1, scratch);
        scratch.write("runner.lock", ""); // As a power cut may leave it.
        const auto abandoned = RecoverySlot::abandonedIn(scratch.path());
        QCOMPARE(abandoned.size(), 1U);
        const UnsavedWork work = abandoned.front()->read();
        QCOMPARE(findByName(work.project.nodes, "runner")->rest[Property::X], 1);
        // Its images are the program's own, which must keep their places.
        for (QString image : inputFiles(work.project))
            QVERIFY(QFileInfo::exists(sourceFile(image.replace(":/", "resources/"))));
    }
};

FLIPTWEEN_SUITE(ReleasedTest)
#include "released_test.moc"
