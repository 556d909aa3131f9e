#include "authoring/import/import_art.h"
#include "tests/authoring/formats/aseprite_bytes.h"
#include "tests/authoring/pictures.h"
#include "tests/authoring/projects.h"

#include <QBuffer>

using namespace fliptween;
using namespace fliptween::test;

/// What an import does with colour keys, uneven cells, still pictures and bad files.
class ImportSheetsTest : public QObject {
    Q_OBJECT

    static QImage stripOnWhite()
    {
        QImage image = stripImage(4);
        std::ranges::replace(pixelsOf(image), 0U, 0xffffffffU);
        return image;
    }

    static QImage shownPixels(ImportedArt imported)
    {
        return imported.images.get(imported.project.sheets.front()).exact;
    }
    static std::size_t frameCount(const ImportedArt &imported) { return imported.project.sheets.front().frames.size(); }

private Q_SLOTS:
    void saysWhenItKeysOutABackground()
    {
        const Scratch scratch;
        const QString file = scratch.write("hero.png", stripOnWhite());
        const ImportedArt keyed = importArt({file});
        QCOMPARE(shownPixels(keyed), stripImage(4));
        QCOMPARE(keyed.warnings.size(), 1);
        VERIFY_MENTIONS(keyed.warnings.front(), "hero.png: #ffffff was taken for its background");

        const ImportedArt kept = importArt({file}, {.findsColorKey = false});
        QCOMPARE(shownPixels(kept), stripOnWhite());
        QCOMPARE(frameCount(kept), 4U);
        QCOMPARE(kept.warnings, QStringList());
    }

    void aGivenColorKeyReachesNumberedImages()
    {
        const Scratch scratch;
        for (const int i : {0, 1})
            scratch.write(QString("run/%1.png").arg(i), stripOnWhite().copy(16 * i, 0, 16, 16));
        const ImportedArt imported = importArt({scratch.path("run")}, {.colorKey = Color{1, 1, 1}});
        const Frame &second = imported.project.sheets.front().frames[1];
        QCOMPARE(frameImage(shownPixels(imported), second), stripImage(2).copy(16, 0, 16, 16));
        QCOMPARE(second.pivot, (Vec2{8, 14}));
    }

    void keepsALastCellThatIsAPixelShort()
    {
        const Scratch scratch;
        const QString file = scratch.write("s.png", stripImage(6).copy(0, 0, 95, 16));
        for (const ImportOptions &options : {ImportOptions{Grid{{16, 16}}}, ImportOptions{}}) {
            const ImportedArt imported = importArt({file}, options);
            QCOMPARE(frameCount(imported), 6U);
            const Frame &last = imported.project.sheets.front().frames.back();
            QCOMPARE(frameImage(shownPixels(imported), last), stripImage(6).copy(80, 0, 16, 16));
            QCOMPARE(last.pivot, (Vec2{8, 14}));
            QCOMPARE(imported.warnings, QStringList());
        }
    }

    void warnsOfPixelsBeyondTheLastCell()
    {
        const Scratch scratch;
        const ImportedArt cut = importArt({scratch.write("s.png", stripImage(4).copy(0, 0, 56, 16))}, {Grid{{16, 16}}});
        QCOMPARE(frameCount(cut), 3U);
        // 5 columns of the last body, which is 12 high.
        VERIFY_MENTIONS(cut.warnings.join('\n'), "in no frame: 60.");

        const ImportedArt blank =
            importArt({scratch.write("b.png", stripImage(3).copy(0, 0, 63, 16))}, {Grid{{16, 16}}});
        QCOMPARE(blank.warnings, QStringList());
        QCOMPARE(blank.project.sheets.front().slice.front().method, CutMethod(Grid{{16, 16}}));
    }

    void aCountLeavesAFarMarginOnlyWhereNothingIsDrawn()
    {
        for (const int height : {34, 36}) {
            QImage image = blankImage(130, height);
            fillBlock(image, {2, 2, 128, 32});
            const Scratch scratch;
            const ImportedArt imported =
                importArt({scratch.write("s.png", image)}, {Grid{.margin = {2, 2}, .count = PixelPair{4, 1}}});
            QCOMPARE(imported.project.sheets.front().frames.back().rect, (PixelRect{98, 2, 32, 32}));
            QCOMPARE(imported.warnings, QStringList());
        }
    }

    void aStillPngIsASheetUnderAnyName()
    {
        const Scratch scratch;
        QVERIFY(QFile::rename(scratch.write("s.png", stripImage(4)), scratch.path("s.apng")));
        QCOMPARE(frameCount(importArt({scratch.path("s.apng")}, {Grid{{16, 16}}})), 4U);
    }

    void cutsASheetThatWasSavedAsOneFrame()
    {
        const Scratch scratch;
        const QString file = scratch.write("s.aseprite", ase::still(stripImage(6)));
        for (const ImportOptions &options :
             {ImportOptions{Grid{{16, 16}}}, {Islands{}}, {Grid{.count = PixelPair{6, 1}}}, {}}) {
            const ImportedArt imported = importArt({file}, options);
            QCOMPARE(frameCount(imported), 6U);
            const Sheet &sheet = imported.project.sheets.front();
            QCOMPARE(sheet.source, (Source{SourceKind::Picture, {file.toStdString()}}));
            QCOMPARE(ImageStore().get(sheet).exact, stripImage(6));
        }
    }

    void oneSpriteOrATiledSceneStaysOneFrame()
    {
        const Scratch scratch;
        QImage scene = blankImage(96, 64);
        for (int i = 0; i < 24; ++i) {
            fillBlock(scene, {16 * (i % 6), 16 * (i / 6), 16, 16}, qRgb(10 * i, i % 2 * 200, i / 6 % 2 * 200));
            fillBlock(scene, {16 * (i % 6) + 4, 16 * (i / 6) + 4, 5, 5}, 0xffffffff);
        }
        QCOMPARE(frameCount(importArt({scratch.write("scene.png", scene)})), 24U);
        for (const QImage &picture : {stripImage(1), scene}) {
            const ImportedArt imported = importArt({scratch.write("s.aseprite", ase::still(picture))});
            QCOMPARE(frameCount(imported), 1U);
            QCOMPARE(imported.project.sheets.front().source.value().kind, SourceKind::Aseprite);
        }
    }

    void saysWhenAGivenCutIsNotUsed()
    {
        const Scratch scratch;
        const QString small = scratch.write("small.aseprite", ase::still(stripImage(1)));
        const QString moving =
            scratch.write("moving.aseprite", ase::file({}, {ase::frame({}), ase::frame({})}).toStdString());
        const QString said = importArt({small, moving}, {Grid{{32, 32}}}).warnings.join('\n');
        VERIFY_MENTIONS(said, "small.aseprite: no cell of 32 × 32 fits");
        VERIFY_MENTIONS(said, "moving: It has frames of its own");
    }

    void turnsAPictureAsItsExifSays()
    {
        // Orientation 6: the stored top row is the right-hand column. The segment follows the start marker.
        QImage stored = blankImage(32, 16);
        stored.fill(Qt::black);
        fillBlock(stored, {0, 0, 32, 8}, 0xffffffff);
        QBuffer jpeg;
        QVERIFY(stored.save(&jpeg, "JPEG", 95));
        const QByteArray exif =
            QByteArray::fromHex("ffe1 0022 457869660000 4d4d002a00000008 0001 011200030000000100060000 00000000");
        const Scratch scratch;
        const QString file = scratch.write("photo.jpg", QByteArray(jpeg.data()).insert(2, exif).toStdString());
        const ImportedArt imported =
            importArt({file}, {.method = Grid{.count = PixelPair{1, 1}}, .findsColorKey = false});
        const QImage shown = ImageStore().get(imported.project.sheets.front()).exact;
        QCOMPARE(shown.size(), QSize(16, 32));
        QVERIFY(qGray(shown.pixel(12, 4)) > 200 && qGray(shown.pixel(3, 4)) < 50);
    }

    void badFilesAreNamedAndTheRestImported()
    {
        const Scratch scratch;
        scratch.write("empty/readme.txt", "No art");
        const QStringList bad{scratch.write("text.png", "hello"), scratch.write("cut.gif", "GIF89a"),
                              scratch.write("data.json", "{"),    scratch.write("blank.png", blankImage(8, 8)),
                              scratch.path("gone.png"),           scratch.path("empty")};
        const ImportedArt imported = importArt(bad + QStringList(scratch.write("run.png", stripImage(4))));
        QCOMPARE(namesText(imported.project.clips), "run");
        QCOMPARE(imported.warnings.size(), bad.size());
        const QString error = errorOf([&] { importArt(bad); });
        for (const QString &file : bad) {
            VERIFY_MENTIONS(imported.warnings.join('\n'), "Left out " + file + ':');
            VERIFY_MENTIONS(error, file + ':');
        }
    }

    void aBadFrameIsLeftOutOfItsRun()
    {
        for (const int bad : {0, 2}) {
            const Scratch scratch;
            for (int i = 0; i < 4; ++i)
                scratch.write(QString("run%1.png").arg(i), stripImage(1, 12 + i));
            const QString file = scratch.write(QString("run%1.png").arg(bad), "hello");
            const ImportedArt imported = importArt({scratch.path()});
            QCOMPARE(namesText(imported.project.sheets.front().frames), bad == 0 ? "run1 run2 run3" : "run0 run1 run3");
            QCOMPARE(imported.warnings.size(), 1);
            VERIFY_MENTIONS(imported.warnings.front(), "Left out " + file);
        }
    }
};

FLIPTWEEN_SUITE(ImportSheetsTest)
#include "import_sheets_test.moc"
