#include "authoring/document/art_watcher.h"
#include "tests/authoring/document/documents.h"

using namespace fliptween;
using namespace fliptween::test;

/// When changed art is taken, and what becomes of the project then.
class ArtWatcherTest : public QObject {
    Q_OBJECT

    static QImage marked(int cells, QRgb color)
    {
        QImage image = stripImage(cells);
        image.setPixel(8, 8, color);
        return image;
    }

    static void reload(OpenDocument &document, ArtWatcher &watcher, const QImage &image)
    {
        document.folder.write("s.png", image);
        watcher.reloadAll();
        document.settle();
    }

private Q_SLOTS:
    void aRefusedReloadKeepsThePixelsAndCanBeTriedAgain()
    {
        OpenDocument document(marked(4, 0xff010101));
        ArtWatcher watcher(document);
        document.setGuard([](const Project &, const Project &) { throw Error("It is locked."); });
        reload(document, watcher, marked(2, 0xff020202));
        QCOMPARE(document.pixel(8, 8), 0xff010101);
        VERIFY_MENTIONS(document.report(), "s.png was not reloaded. It is locked.");
        QCOMPARE(document.notices, QStringList());

        document.setGuard({});
        reload(document, watcher, marked(2, 0xff020202));
        QCOMPARE(document.pixel(8, 8), 0xff020202);
        QVERIFY(!document.report().contains("locked"));
        QCOMPARE(document.notices, {"Reloaded s.png"});
    }

    void wrongArtIsAmendedOnlyWhileItsReportIsOnShow()
    {
        OpenDocument document(stripImage(4));
        ArtWatcher watcher(document);
        document.apply("Event",
                       [](Project &project, Selection &) { project.clips[0].frames.edit()[3].events = {"land"}; });
        const Project before = document.project();
        for (const int cells : {2, 3, 4})
            reload(document, watcher, stripImage(cells));
        QVERIFY(document.project().isIdentical(before));
        QCOMPARE(document.report(), QString());

        reload(document, watcher, stripImage(2));
        document.select([](Selection &selection) { selection.losses.clear(); });
        reload(document, watcher, stripImage(4));
        QVERIFY(document.clip()->frames.back().events.empty());
    }

    void anEditMadeWhileArtIsReadIsKept()
    {
        OpenDocument document(stripImage(2));
        ArtWatcher watcher(document);
        document.folder.write("s.png", stripImage(3));
        watcher.reloadAll();
        document.setWidth(7);
        QTRY_COMPARE(document.sheet()->frames.size(), 3U);
        QCOMPARE(document.project().stage.width, 7);
    }

    void onOpeningOnlyArtThatIsNewerThanTheProjectIsTaken_data()
    {
        QTest::addColumn<int>("artAge");
        QTest::newRow("older art") << 60;
        QTest::newRow("art that a checkout wrote just after the project") << -2;
        QTest::newRow("newer art") << -60;
    }

    void onOpeningOnlyArtThatIsNewerThanTheProjectIsTaken()
    {
        QFETCH(const int, artAge);
        OpenDocument document(stripImage(2));
        const auto writeAtlas = [&](int width) {
            return document.folder.write(
                "a.json",
                doubleQuoted("{'meta': {'image': 's.png'}, 'frames': {'f': {'frame': {'x': 0, 'y': 0, 'h': 16, 'w': "
                             + std::to_string(width) + "}}}}"));
        };
        Project project = blankProject();
        addImportedArt(project, importArt({writeAtlas(16)}));
        const QString file = document.folder.path("p.flip.json");
        saveProject(project, file);
        QFile atlas(writeAtlas(20));
        QVERIFY(atlas.open(QIODevice::ReadWrite)
                && atlas.setFileTime(QDateTime::currentDateTime().addSecs(-artAge), QFile::FileModificationTime));

        ArtWatcher watcher(document);
        const OpenedProject opened = openProjectFile(file);
        document.reset(opened.project, opened.stored, opened.images);
        document.settle();
        QCOMPARE(document.sheet()->frames[0].rect.width, artAge > -60 ? 16 : 20);
        QCOMPARE(document.report().contains("a.json differs from what the project was saved with"), artAge > -60);
        watcher.reloadAll();
        document.settle();
        QCOMPARE(document.sheet()->frames[0].rect.width, 20);
        QCOMPARE(document.report(), QString());
    }
};

FLIPTWEEN_SUITE(ArtWatcherTest)
#include "art_watcher_test.moc"
