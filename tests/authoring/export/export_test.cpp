#include "authoring/export/export.h"
#include "authoring/export/pack.h"
#include "authoring/files/project_file.h"
#include "authoring/render/images.h"
#include "tests/authoring/pictures.h"
#include "tests/authoring/projects.h"

using namespace fliptween;
using namespace fliptween::test;

class ExportTest : public QObject {
    Q_OBJECT

    /// Different everywhere, and so faint that premultiplying would change it.
    static QRgb pixelAt(int x, int y) { return qRgba(200 + x, 100 + y, 77, 1 + x + y); }

    static QImage imageOf(int width, int height, const std::function<QRgb(int, int)> &pixel)
    {
        QImage image = blankImage(width, height);
        for (int i = 0; i < width * height; ++i)
            image.setPixel(i % width, i / width, pixel(i % width, i / width));
        return image;
    }

    static Project atlas(const Scratch &scratch)
    {
        scratch.write("s.png", imageOf(12, 4, pixelAt));
        return loadProject(
            scratch.write("p.flip.json", projectText(R"('sheets': [{'name': 's', 'image': 's.png',
            'source': {'kind': 'atlas', 'files': ['s.xml']}, 'slice': [{'grid': {'cell': [3, 2]}}], 'frames': [
            {'name': 'plain', 'rect': [0, 1, 3, 2], 'pivot': [1, 2], 'points': {'hand': [1, 1]}},
            {'name': 'cw', 'rect': [3, 0, 2, 3], 'rotated': 'cw'},
            {'name': 'ccw', 'rect': [5, 0, 2, 3], 'rotated': 'ccw', 'size': [6, 5], 'offset': [2, 1]},
            {'name': 'trim', 'rect': [8, 0, 1, 1], 'size': [3, 3], 'offset': [2, 0]}]}], )"
                                                     + oneTrack("'property': 'y', 'curve': {'formula': 't'}"))));
    }

    static void run(const Scratch &scratch, const Project &project, std::string_view format, const QString &output)
    {
        const auto found =
            std::ranges::find_if(exportFormats(), [&](const ExportFormat &f) { return f.name == format; });
        exportProject(*found, {project, scratch.path("p.flip.json"), scratch.path(output)});
    }

private Q_SLOTS:
    void framesAreUprightUntrimmedAndExact_data()
    {
        QTest::addColumn<bool>("throughJson");
        QTest::newRow("of the project") << false;
        QTest::newRow("of its JSON export") << true;
    }
    void framesAreUprightUntrimmedAndExact()
    {
        QFETCH(bool, throughJson);
        const Scratch scratch;
        Project project = atlas(scratch);
        if (throughJson) {
            run(scratch, project, "json", "game/p.json");
            project = loadProject(scratch.path("game/p.json"));
        }
        run(scratch, project, "frames", "out");
        QCOMPARE(scratch.contents("out").size(), 4);
        QCOMPARE(scratch.image("out/0000-plain.png"), imageOf(3, 2, [](int x, int y) { return pixelAt(x, 1 + y); }));
        // Turned clockwise, its top left lies at the top right; the other way, at the bottom left.
        QCOMPARE(scratch.image("out/0001-cw.png"), imageOf(3, 2, [](int x, int y) { return pixelAt(4 - y, x); }));
        QCOMPARE(scratch.image("out/0002-ccw.png"), imageOf(6, 5, [](int x, int y) {
                     return QRect(2, 1, 3, 2).contains(x, y) ? pixelAt(5 + (y - 1), 2 - (x - 2)) : 0;
                 }));
        QCOMPARE(scratch.image("out/0003-trim.png"),
                 imageOf(3, 3, [](int x, int y) { return x == 2 && y == 0 ? pixelAt(8, 0) : 0; }));
    }

    void jsonKeepsTheMotionAndDropsTheEditorsRecords()
    {
        const Scratch scratch;
        Project project = atlas(scratch);
        run(scratch, project, "json", "game/hero.json");
        QCOMPARE(scratch.contents("game").keys(), (QStringList{"hero-frames.png", "hero.json"}));
        Project game = readProject(scratch.read("game/hero.json").toStdString());
        const Sheet sheet = game.sheets.at(0);
        QCOMPARE(sheet.image, "hero-frames.png");
        QVERIFY(!sheet.source && sheet.slice.empty());
        QCOMPARE(sheet.frames[0].pivot, (Vec2{1, 2}));
        QCOMPARE(namesText(sheet.frames[0].points), "hand");
        project.sheets = game.sheets = {};
        QCOMPARE(game, project);
    }

    void packedFramesRepeatTheirEdges()
    {
        const Scratch scratch;
        run(scratch, atlas(scratch), "json", "g.json");
        const QImage page = scratch.image("g-frames.png");
        const Project game = loadProject(scratch.path("g.json"));
        for (const Frame &frame : game.sheets.front().frames) {
            const QRect own = toQRect(frame.rect);
            const QRect around = own.adjusted(-1, -1, 1, 1) & page.rect();
            QVERIFY(around != own);
            QCOMPARE(page.copy(around), imageOf(around.width(), around.height(), [&](int x, int y) {
                         return page.pixel(std::clamp(around.x() + x, own.left(), own.right()),
                                           std::clamp(around.y() + y, own.top(), own.bottom()));
                     }));
        }
    }

    void aColourKeyBecomesTransparent()
    {
        const Scratch scratch;
        scratch.write("s.bmp", imageOf(2, 1, [](int x, int) { return qRgb(255 - x, 0, 255); }));
        const Project project = loadProject(
            scratch.write("p.flip.json", projectText("'sheets': [{'name': 's', 'image': 's.bmp', 'colorKey': "
                                                     "'#ff00ff', 'frames': [{'name': 'f', 'rect': [0, 0, 2, 1]}]}]")));
        run(scratch, project, "json", "g.json");
        QCOMPARE(scratch.image("g-frames.png"),
                 imageOf(2, 1, [](int x, int) { return x == 0 ? 0 : qRgb(254, 0, 255); }));
        QVERIFY(!loadProject(scratch.path("g.json")).sheets.front().colorKey);
    }

    void packedRectanglesKeepApartOnTheirPages()
    {
        std::vector<QSize> sizes{{100, 3}};
        for (int i = 0; i < 80; ++i)
            sizes.emplace_back(1 + i * 7 % 30, 1 + i * 11 % 30);
        const Packing packing = pack(sizes, 2, 64);
        QVERIFY(packing.pages.size() > 1);
        for (std::size_t i = 0; i < sizes.size(); ++i) {
            const QRect own(packing.spots[i].position, sizes[i]);
            const QSize page = packing.pages.at(packing.spots[i].page);
            QVERIFY(QRect({}, page).contains(own));
            QVERIFY(page.height() <= 64 && (page.width() <= 64 || packing.spots[i].page == packing.spots[0].page));
            for (std::size_t j = 0; j < i; ++j) {
                QVERIFY(packing.spots[i].page != packing.spots[j].page
                        || !own.adjusted(-2, -2, 2, 2).intersects({packing.spots[j].position, sizes[j]}));
            }
        }
    }

    void whatOverflowsAPageGoesOnTheNext()
    {
        // Crossed, they need 4100 pixels either way.
        const Scratch scratch;
        const QImage wide = imageOf(4096, 2, [](int x, int y) { return pixelAt(x % 50, y); });
        const QImage tall = imageOf(2, 4096, [](int x, int y) { return pixelAt(x, y % 50); });
        scratch.write("w.png", wide);
        scratch.write("t.png", tall);
        const Project project = loadProject(scratch.write("p.flip.json", projectText(R"('sheets': [
            {'name': 'w', 'image': 'w.png', 'frames': [{'name': 'wide', 'rect': [0, 0, 4096, 2]}]},
            {'name': 't', 'image': 't.png', 'frames': [{'name': 'tall', 'rect': [0, 0, 2, 4096]}]}])")));
        run(scratch, project, "json", "game/g.json");
        QCOMPARE(scratch.contents("game").keys(), (QStringList{"g-frames-2.png", "g-frames.png", "g.json"}));
        const Project game = loadProject(scratch.path("game/g.json"));
        QCOMPARE(game.sheets.size(), 2U);
        for (const Sheet &sheet : game.sheets)
            QCOMPARE(scratch.image(qText(sheet.image)), sheet.frames.front().name == "wide" ? wide : tall);
    }

    void oddNamesStayInTheFolderAndInTheJson()
    {
        const Scratch scratch;
        Project project = atlas(scratch);
        std::vector<Frame> &frames = project.sheets.front().frames.edit();
        frames[0].name = "../../up";
        frames[1].name = "say \"hi\"\\\n";
        frames[2].name = "走る é";
        frames[3].name = std::string(500, 'a');
        run(scratch, project, "frames", "a/b/out");
        QCOMPARE(scratch.contents("a").keys(),
                 (QStringList{"b/out/0000-_._.._up.png", "b/out/0001-say _hi___.png", "b/out/0002-走る é.png",
                              "b/out/0003-" + QString(60, 'a') + ".png"}));
        run(scratch, project, "json", "g.json");
        QCOMPARE(namesText(loadProject(scratch.path("g.json")).sheets.front().frames), namesText(frames));
    }

    void sourcesAreNeverOverwritten()
    {
        const Scratch scratch;
        const Project project = atlas(scratch);
        run(scratch, project, "json", "g.json");
        const auto before = scratch.contents();
        for (const char *output : {"p.flip.json", "s.png", "./s.png"})
            VERIFY_MENTIONS(errorOf([&] { run(scratch, project, "json", output); }), "would be overwritten");
        VERIFY_MENTIONS(errorOf([&] { run(scratch, loadProject(scratch.path("g.json")), "json", "g.flip.json"); }),
                        "g-frames.png: is one of the sources");
        QCOMPARE(scratch.contents(), before);
    }

    void aFailureChangesNothing()
    {
        const Scratch scratch;
        Project project = atlas(scratch);
        scratch.write("out/0000-plain.png", "earlier");
        scratch.write("out/0003-trim.png/in the way", "");
        const auto before = scratch.contents();
        VERIFY_MENTIONS(errorOf([&] { run(scratch, project, "frames", "out"); }), "0003-trim.png: is a folder");
        project.sheets.front().frames.edit()[1].rect.x = 11;
        VERIFY_MENTIONS(errorOf([&] { run(scratch, project, "json", "g.json"); }),
                        "p.flip.json: sheets[0].frames[1].rect: \"cw\" reaches outside its image");
        QCOMPARE(scratch.contents(), before);
    }
};

FLIPTWEEN_SUITE(ExportTest)
#include "export_test.moc"
