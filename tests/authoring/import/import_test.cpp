#include "authoring/import/add_art.h"
#include "authoring/import/import_art.h"
#include "tests/authoring/pictures.h"
#include "tests/authoring/projects.h"

using namespace fliptween;
using namespace fliptween::test;

class ImportTest : public QObject {
    Q_OBJECT

    static Project imported(const QStringList &files, const ImportOptions &options = {})
    {
        Project project = blankProject();
        addImportedArt(project, importArt(files, options));
        return project;
    }

private Q_SLOTS:
    void aSheetPlaysAtOnce_data()
    {
        QTest::addColumn<int>("format");
        QTest::newRow("RGBA") << int(QImage::Format_ARGB32);
        QTest::newRow("palette") << int(QImage::Format_Indexed8);
        QTest::newRow("16 bits") << int(QImage::Format_RGBA64);
    }
    void aSheetPlaysAtOnce()
    {
        QFETCH(int, format);
        const Scratch scratch;
        const Project project =
            imported({scratch.write("n.png", stripImage(3).convertToFormat(QImage::Format(format)))});
        QCOMPARE(namesText(project.sheets.front().frames), "n_0 n_1 n_2");
        QCOMPARE(project.sheets.front().frames[2].pivot, (Vec2{8, 14}));
        QVERIFY(project.stage.pixelArt);
        Pose pose(checkedScene(project));
        pose.sample("n", 0.45);
        QCOMPARE(qText(pose.node("n").frame), "n_1");
        QCOMPARE(pose.node("n").world, Matrix());
    }

    void severalFilesAreOneCharacterWithOnePivot()
    {
        const Scratch scratch;
        const Project project =
            imported({scratch.write("Idle.png", stripImage(2)), scratch.write("Jump.png", stripImage(3, 12)),
                      scratch.write("old/Idle.png", stripImage(2))});
        QCOMPARE(namesText(project.nodes), "Idle");
        QCOMPARE(namesText(project.clips), "Idle Jump Idle-2");
        QCOMPARE(namesText(project.animations), "Idle Jump Idle-2");
        QCOMPARE(project.sheets[1].frames[0].pivot, (Vec2{8, 14}));
        QVERIFY(validate(project).empty());
    }

    void aPackOfOtherCellSizesStandsOnOneSpot()
    {
        // The blow's cells are 32 by 20, with the figure at their left and a sword to its right.
        const Scratch scratch;
        QImage blow = blankImage(96, 20);
        for (int i = 0; i < 3; ++i) {
            fillBlock(blow, {32 * i + 3, 6, 10, 12});
            fillBlock(blow, {32 * i + 13, 8, 16, 2});
        }
        scratch.write("Knight/Blow (32x20).png", blow);
        for (const QString name : {"Idle", "Run"})
            scratch.write("Knight/" + name + ".png", stripImage(4));
        scratch.write("Knight/Jump.png", stripImage(3, 12));
        // A wider cell whose figure is in the middle, on one leg.
        QImage kick = blankImage(60, 16);
        for (int i = 0; i < 3; ++i) {
            fillBlock(kick, {20 * i + 5, 2, 10, 8});
            fillBlock(kick, {20 * i + 5, 10, 2, 4});
        }
        scratch.write("Knight/Kick (20x16).png", kick);
        scratch.write("Knight/licence.txt", "Free");
        const Project project = imported({scratch.path("Knight")});
        QCOMPARE(namesText(project.nodes), "Knight");
        QCOMPARE(project.animations.size(), 5U);
        for (const Sheet &sheet : project.sheets)
            QCOMPARE(sheet.frames.back().pivot,
                     (Vec2{sheet.name.starts_with("Kick") ? 10.0 : 8.0, sheet.name.starts_with("Blow") ? 18.0 : 14.0}));
    }

    void numberedFilesAreFramesUnlessTheyAreStrips()
    {
        const Scratch scratch;
        for (const int i : {1, 2, 10}) {
            scratch.write(QString("frames/run%1.png").arg(i), stripImage(1, 12 + i % 4));
            scratch.write(QString("strips/Attack%1.png").arg(i), stripImage(4));
        }
        const Project frames = imported({scratch.path("frames")});
        QCOMPARE(namesText(frames.clips), "run");
        QCOMPARE(namesText(frames.sheets.front().frames), "run1 run2 run10");
        const Sheet &made = frames.sheets.front();
        QVERIFY(std::ranges::is_sorted(made.frames, {}, [](const Frame &f) { return std::pair(f.rect.y, f.rect.x); }));
        QCOMPARE(namesText(imported({scratch.path("strips")}).clips), "Attack1 Attack2 Attack10");
    }

    void everyKindOfImageIsCut_data()
    {
        QTest::addColumn<QString>("name");
        for (const char *name : {"s.BMP", "s.webp", "s.jpg"})
            QTest::newRow(name) << name;
    }

    void everyKindOfImageIsCut()
    {
        QFETCH(QString, name);
        const Scratch scratch;
        QImage image = blankImage(160, 32);
        image.fill(QColor(240, 220, 180));
        for (int i = 0; i < 4; ++i)
            fillBlock(image, {32 * i + 6, 5, 19 + i % 2, 22});
        const Project project = imported({scratch.write(name, image)});
        QCOMPARE(project.sheets.front().frames.size(), 4U);
        QCOMPARE(project.sheets.front().frames[3].rect, (PixelRect{96, 0, 32, 32}));
        const QImage keyed = ImageStore().get(project.sheets.front()).exact;
        for (int x = 0; x < 32; ++x)
            QCOMPARE(qAlpha(keyed.pixel(x, 2)), 0);

        const QByteArray whole = scratch.read(name);
        const QString half = scratch.write("half-" + name, whole.left(whole.size() * 7 / 8).toStdString());
        VERIFY_MENTIONS(errorOf([&] { imported({half}); }), name + ": not a readable image");
    }

    void moreArtJoinsTheNodeThatItFits()
    {
        const Scratch scratch;
        Project project = imported({scratch.write("idle.png", stripImage(2))});
        const StageInfo stage = project.stage;
        const NodeId hero = project.nodes.front().id;
        const AnimationId idle = project.animations.front().id;

        const auto suits = [&](const QString &name, int width, int height) {
            return suitsNode(project, importArt({scratch.write(name, stripImage(4).scaled(4 * width, height))}), hero);
        };
        QVERIFY(suits("other/same.png", 16, 16) && suits("blow.png", 32, 20));
        QVERIFY(!suits("other/blow.png", 32, 20) && !suits("coin.png", 32, 32));
        QCOMPARE(addImportedArt(project, importArt({scratch.write("run.png", stripImage(4))}), hero, idle).node, hero);
        QCOMPARE(addImportedArt(project, importArt({scratch.path("coin.png")}), {}, idle).animation, idle);
        QCOMPARE(namesText(project.nodes), "idle coin");
        QCOMPARE(namesText(project.animations), "idle run");
        QCOMPARE(project.stage, stage);
    }

    void badArtIsNamedWithItsCause()
    {
        const Scratch scratch;
        const auto errorFor = [](const QString &file, const ImportOptions &options = {}) {
            return errorOf([&] { imported({file}, options); });
        };
        const QString good = scratch.write("good.png", stripImage(2));
        VERIFY_MENTIONS(errorFor(scratch.path("gone.png")), "gone.png: there is no such file");
        VERIFY_MENTIONS(errorFor(scratch.write("text.png", "hello")), "text.png: not a readable image");
        VERIFY_MENTIONS(errorFor(scratch.write("cut.png", scratch.read("good.png").left(70).toStdString())),
                        "cut.png: not a readable image");
        VERIFY_MENTIONS(errorFor(scratch.write("blank.png", blankImage(8, 8))), "blank.png: every cell is transparent");
        VERIFY_MENTIONS(errorFor(good, {Grid{{40, 8}}}), "good.png: no cell of 40 × 8 fits");
        VERIFY_MENTIONS(errorFor(scratch.write("wide.png", blankImage(40000, 1))), "too large");
    }
};

FLIPTWEEN_SUITE(ImportTest)
#include "import_test.moc"
