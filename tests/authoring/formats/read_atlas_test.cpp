#include "authoring/import/formats/atlas/atlas.h"
#include "authoring/import/formats/common/numbered_names.h"
#include "authoring/import/import_art.h"
#include "tests/authoring/formats/arts.h"

using namespace fliptween;
using namespace fliptween::test;

namespace {

/// `rgb/www` lies upright at (0, 0), turned clockwise at (3, 0) and counter-clockwise at (5, 0).
const char *const turnedPage = "rgbwrbw/wwwwggw/...wbrw";
/// The same, 1 from the left and 2 from the top of 6 by 5.
const char *const untrimmedLetters = "....../....../.rgb../.www../......";

std::string trimmedJson(int x, bool isRotated)
{
    return QString("'frame': {'x': %1, 'y': 0, 'w': 3, 'h': 2}, 'rotated': %2, 'sourceSize': {'w': 6, 'h': 5}, "
                   "'spriteSourceSize': {'x': 1, 'y': 2, 'w': 3, 'h': 2}")
        .arg(x)
        .arg(isRotated ? "true" : "false")
        .toStdString();
}

std::string dotJson(int x)
{
    return "'frame': {'x': " + std::to_string(x) + ", 'y': 0, 'w': 1, 'h': 1}";
}

/// Members alternate between keys and values, which are strings unless they are elements.
std::string plistOf(const QList<QStringList> &frames)
{
    QString text = "<?xml version='1.0'?>\n<plist version='1.0'><dict><key>frames</key><dict>\n";
    for (qsizetype f = 0; f < frames.size(); ++f) {
        text += QString("<key>%1</key><dict>").arg(f == 0 ? "z" : "a");
        for (qsizetype i = 0; i < frames[f].size(); i += 2) {
            const QString &value = frames[f][i + 1];
            text +=
                "<key>" + frames[f][i] + "</key>" + (value.startsWith('<') ? value : "<string>" + value + "</string>");
        }
        text += "</dict>\n";
    }
    return (text
            + "</dict><key>metadata</key><dict><key>textureFileName</key><string>page.png</string></dict></dict></"
              "plist>")
        .toStdString();
}

/// In each, `z` is upright and `a`, which follows it, is turned if the format can say so.
std::map<QString, std::string> atlasSamples()
{
    const std::string frames = "'frames': [{'filename': 'z', " + trimmedJson(0, false) + "},\n{'filename': 'a', "
                               + trimmedJson(3, true) + "}]";
    const std::string trim = " frameX='-1' frameY='-2' frameWidth='6' frameHeight='5'/>\n";
    const QStringList zero{
        "x",       "<integer>0</integer>", "y",       "0",    "width",         "3", "height",         "2",
        "offsetX", "<real>-0.5</real>",    "offsetY", "-0.5", "originalWidth", "6", "originalHeight", "-5"};
    const QStringList two{"offset", "{-0.5,-0.5}", "sourceSize", "{6,5}", "frame"};
    const QStringList three{"spriteOffset", "{-0.5, -0.5}", "spriteSourceSize", "{6, 5}", "textureRect"};
    return {
        {"hash.json", "{'frames': {'z': {" + trimmedJson(0, false) + "},\n'a': {" + trimmedJson(3, true)
                          + "}}, 'meta': {'image': 'page.png'}}"},
        {"array.json", "{" + frames + ", 'meta': {'image': 'page.png'}}"},
        {"phaser.json", "{'textures': [{'image': 'page.png', " + frames + "}]}"},
        {"starling.xml", "<TextureAtlas imagePath='page.png'>\n<SubTexture name='z' x='0' y='0' width='3' height='2'"
                             + trim + "<SubTexture name='a' x='3' y='0' width='2' height='3' rotated='true'" + trim
                             + "</TextureAtlas>"},
        {"old.atlas", "\npage.png\nsize: 7, 3\nformat: RGBA8888\nz\n  rotate: false\n  xy: 0, 0\n  size: 3, 2\n  orig: "
                      "6, 5\n  offset: 1, 1\n  index: -1\n"
                      "a\n  rotate: true\n  xy: 5, 0\n  size: 3, 2\n  orig: 6, 5\n  offset: 1, 1\n  index: -1\n"},
        {"new.atlas",
         "page.png\nsize:7,3\nz\nbounds:0,0,3,2\noffsets:1,1,6,5\na\nbounds:5,0,3,2\noffsets:1,1,6,5\nrotate:90"},
        {"zero.plist", plistOf({zero, zero})},
        {"two.plist",
         plistOf({two + QStringList{"{{0,0},{3,2}}"}, two + QStringList{"{{3,0},{3,2}}", "rotated", "<true/>"}})},
        {"three.plist", plistOf({three + QStringList{"{{0, 0}, {3, 2}}", "textureRotated", "<false/>"},
                                 three + QStringList{"{{3, 0}, {3, 2}}", "textureRotated", "<true/>"}})},
    };
}

} // namespace

class ReadAtlasTest : public QObject {
    Q_OBJECT

    Scratch m_folder;

    Art atlasOf(const std::string &text, const QString &name = "atlas.json") const
    {
        return artIn(m_folder.write(name, doubleQuoted(text)));
    }

    Art dotsWith(const std::string &meta) const
    {
        return atlasOf("{'frames': [{'duration': 50, " + dotJson(0) + "}, {'duration': 70, " + dotJson(1) + "}, {"
                       + dotJson(2) + "}], 'meta': {'image': 'page.png', " + meta + "}}");
    }

private Q_SLOTS:
    void initTestCase() { m_folder.write("page.png", imageOfLetters(turnedPage)); }

    void everyFormatGivesTheSameFramesHoweverItIsSaved()
    {
        for (const auto &[name, text] : atlasSamples()) {
            const std::string windows =
                "\xef\xbb\xbf" + QByteArray::fromStdString(text).replace("\n", "\r\n").toStdString();
            const QString wide = QChar(QChar::ByteOrderMark) + QString::fromStdString(doubleQuoted(text));
            m_folder.write("wide.xml", std::string(reinterpret_cast<const char *>(wide.utf16()),
                                                   2 * static_cast<std::size_t>(wide.size())));
            const std::string oldMac = QByteArray::fromStdString(text).replace('\n', '\r').toStdString();
            for (const Art &art : {atlasOf(text, name), atlasOf(oldMac, name), atlasOf(windows, name.toUpper()),
                                   artIn(m_folder.path("wide.xml"))}) {
                QCOMPARE(name + lettersOf(art), name + untrimmedLetters + ' ' + untrimmedLetters);
                QCOMPARE(art.sprites[0].frame.name + art.sprites[1].frame.name, "za");
                QCOMPARE(art.pages.at(0).file, m_folder.path("page.png"));
                QVERIFY(art.tags.empty() && !art.sprites[0].frame.pivot);
            }
        }
    }

    void everyFormatTrimsAndTurnsOnSeveralPages()
    {
        const auto recolored = [](const char *letters) { return QString(letters).replace('r', '.'); };
        m_folder.write("leaf.png", imageOfLetters(recolored(turnedPage)));
        const QString expected = QString("%1 %1 %2 %2").arg(untrimmedLetters, recolored(untrimmedLetters));
        for (const auto &[name, text] : atlasSamples()) {
            QString first = QString::fromStdString(doubleQuoted(text));
            QString second = QString(first).replace("page.png", "leaf.png");
            QStringList files{"1-" + name};
            if (name.endsWith("atlas")) {
                first = first.trimmed() + "\n\n" + second.trimmed();
            } else if (name == "phaser.json") {
                first = first.chopped(2) + ',' + second.sliced(second.indexOf('[') + 1);
            } else if (name.endsWith("json")) {
                first = first.chopped(2) + ", \"related_multi_packs\": [\"2-" + name + "\"]}}";
            } else {
                files << "2-" + name; // Starling and Cocos have a file for each page, and no links between them.
            }
            m_folder.write("1-" + name, first.toStdString());
            m_folder.write("2-" + name, second.toStdString());
            for (QString &file : files)
                file = m_folder.path(file);

            const ImportedArt imported = importArt(files);
            QStringList frames;
            for (const Sheet &sheet : imported.project.sheets) {
                for (const Frame &frame : sheet.frames)
                    frames << lettersOf(frameImage(readImage(QString::fromStdString(sheet.image)), frame));
            }
            QCOMPARE(name + frames.join(' '), name + expected);
        }
    }

    void readsPivotsInUntrimmedPixels()
    {
        const auto pivot = [&](const std::string &text) {
            return atlasOf(text, "page.json").sprites.back().frame.pivot.value();
        };
        QCOMPARE(pivot("{'frames': [{'pivot': {'x': 0.5, 'y': 1}, " + trimmedJson(3, true) + "}]}"), (Vec2{3, 5}));
        QCOMPARE(
            pivot(plistOf({{"textureRect", "{{0,0},{3,2}}", "spriteSourceSize", "{6,4}", "anchor", "{0.5,0.25}"}})),
            (Vec2{3, 3}));
        QCOMPARE(pivot("<TextureAtlas><SubTexture name='a0' x='0' y='0' width='3' height='2' pivotX='1.5' pivotY='2'/>"
                       "<SubTexture name='a1' x='0' y='0' width='3' height='2'/></TextureAtlas>"),
                 (Vec2{1.5, 2}));
    }

    void removesInnerPadding()
    {
        QCOMPARE(
            lettersOf(atlasOf("{'frames': [{'frame': {'x': 3, 'y': 0, 'w': 4, 'h': 3}, 'sourceSize': {'w': 3, 'h': 1},"
                              "'spriteSourceSize': {'x': 1, 'y': 0, 'w': 2, 'h': 1}}]}",
                              "page.json")),
            ".gg");
    }

    void keepsBlankFrames()
    {
        QCOMPARE(lettersOf(atlasOf("<TextureAtlas><SubTexture name='a' x='0' y='0' width='0' height='0' frameWidth='2' "
                                   "frameHeight='1'/></TextureAtlas>",
                                   "page.xml")),
                 "..");
        m_folder.write("opaque.png", imageOfLetters("r"));
        const std::string flash =
            "<TextureAtlas><SubTexture name='a' x='0' y='0' width='0' height='0' "
            "frameX='107374181' frameY='107374181' frameWidth='0' frameHeight='0'/></TextureAtlas>";
        QCOMPARE(lettersOf(atlasOf(flash, "page.xml")) + lettersOf(atlasOf(flash, "opaque.xml")), "..");
        QCOMPARE(
            lettersOf(atlasOf("{'frames': [{'frame': {'x': 0, 'y': 0, 'w': 0, 'h': 0}, 'sourceSize': {'w': 2, 'h': 1},"
                              "'spriteSourceSize': {'x': -107374181, 'y': -107374181, 'w': 0, 'h': 0}}]}",
                              "page.json")),
            "..");
    }

    void anOffsetNeverCutsOffPixels()
    {
        const auto cropped = [&](const std::string &trimmed) {
            return lettersOf(
                atlasOf("{'frames': [{'frame': {'x': 0, 'y': 0, 'w': 3, 'h': 1}, 'sourceSize': {'w': 3, 'h': 1},"
                        "'spriteSourceSize': {'x': 2, 'y': 0, 'w': 3, 'h': 1}, 'trimmed': "
                            + trimmed + "}]}",
                        "page.json"));
        };
        QCOMPARE(cropped("false"), "rgb");
        QCOMPARE(cropped("true"), "..rgb");
        QCOMPARE(lettersOf(atlasOf("<TextureAtlas><SubTexture name='a' x='0' y='0' width='3' height='1' frameX='1' "
                                   "frameWidth='3' frameHeight='1'/></TextureAtlas>",
                                   "page.xml")),
                 "rgb.");
    }

    void zwoptexGivesATurnedFramesSizeAsPacked()
    {
        QCOMPARE(lettersOf(atlasOf(plistOf(
                     {{"textureRect", "{{3, 0}, {2, 3}}", "spriteSize", "{3, 2}", "textureRotated", "<true/>"}}))),
                 "rgb/www");
    }

    void readsTagsAndDurations()
    {
        QCOMPARE(tagsOf(dotsWith("'frameTags': []")), "atlas 0:50 1:70 2:100");
        QCOMPARE(tagsOf(dotsWith("'layers': [{'cels': [{'frame': 1, 'data': 'hit'}]}]")), "atlas 0:50 1:70!hit 2:100");
        const Art art =
            dotsWith("'frameTags': [{'name': 'a', 'from': 0, 'to': 1, 'direction': 'pingpong_reverse', 'repeat': '3'},"
                     "{'name': 'long', 'from': 2, 'to': 9}, {'name': 'lost', 'from': 3, 'to': 4}]");
        QCOMPARE(tagsOf(art), "a 0:50 1:70; long 2:100");
        QCOMPARE(art.tags[0].direction, Direction::PingPongReverse);
        QCOMPARE(art.tags[0].repeat, 3);
        VERIFY_MENTIONS(art.warnings.value(0), "long");
        VERIFY_MENTIONS(art.warnings.value(1), "lost");
    }

    void slicesBecomePivotsPointsAndBoxes()
    {
        const Art art =
            dotsWith("'slices': [{'name': 'Pivot', 'keys': [{'frame': 0, 'bounds': {'x': 4, 'y': 5, 'w': 1, 'h': 1}}]},"
                     "{'name': 'hit', 'keys': [{'frame': 1, 'bounds': {'x': 1, 'y': 2, 'w': 3, 'h': 4}, 'pivot': {'x': "
                     "1, 'y': 1}},"
                     "                         {'frame': 2, 'bounds': {'x': 0, 'y': 0, 'w': 0, 'h': 0}}]},"
                     "{'name': 'hit', 'keys': [{'frame': 1, 'bounds': {'x': 7, 'y': 8, 'w': 1, 'h': 1}}]}]");
        QCOMPARE(art.sprites[2].frame.pivot, (Vec2{4, 5}));
        QCOMPARE(art.sprites[1].frame.boxes, (std::vector<NamedBox>{{"hit", {1, 2}, {3, 4}}}));
        QCOMPARE(art.sprites[1].frame.points, (std::vector<NamedPoint>{{"hit", {2, 3}}, {"hit-2", {7, 8}}}));
        QVERIFY(art.sprites[0].frame.boxes.empty() && art.sprites[2].frame.boxes.empty());
    }

    void joinsRelatedPacksWhicheverIsOpened()
    {
        m_folder.write("pack-2.png", imageOfLetters("b"));
        m_folder.write("pack-10.png", imageOfLetters("w"));
        const QString first = m_folder.write(
            "pack-2.json",
            doubleQuoted(
                "{'frames': {'b': {" + dotJson(0)
                + "}}, 'animations': {'go': ['w', 'b', 'w']}, 'meta': {'related_multi_packs': ['pack-10.json']}}"));
        VERIFY_MENTIONS(errorOf([&] { artIn(first); }), "pack-10.json");
        const QString second =
            m_folder.write("pack-10.json", doubleQuoted("{'frames': {'w': {" + dotJson(0)
                                                        + "}}, 'meta': {'related_multi_packs': ['pack-2.json']}}"));
        for (const QString &file : {first, second}) {
            QCOMPARE(lettersOf(artIn(file)), "b w");
            QCOMPARE(tagsOf(artIn(file)), "go 1:100 0:100 1:100");
        }
    }

    void tagsOverSeveralPagesCountFramesByName()
    {
        m_folder.write("other.png", imageOfLetters("w"));
        const Art art = atlasOf(
            "{'textures': [{'image': 'page.png', 'frames': [{'filename': '2', " + dotJson(0)
            + "},"
              "{'filename': '0', 'duration': 20, 'events': ['a, b'], 'points': {'hand': {'x': 1, 'y': 2}}, 'boxes': "
              "{'hit': {'x': 1, 'y': 2, 'w': 3, 'h': 4}}, "
            + dotJson(1)
            + "}]},"
              "{'image': 'other.png', 'frames': [{'filename': '1', "
            + dotJson(0)
            + "}]}], 'animations': {'a': ['0', '1']},"
              "'meta': {'frameTags': [{'name': 'a', 'from': 0, 'to': 1}]}}");
        QCOMPARE(lettersOf(art), "g w r");
        QCOMPARE(tagsOf(art), "a 0:20!a, b 1:100");
        QCOMPARE(art.sprites[0].frame.points, (std::vector<NamedPoint>{{"hand", {1, 2}}}));
        QCOMPARE(art.sprites[0].frame.boxes, (std::vector<NamedBox>{{"hit", {1, 2}, {3, 4}}}));
    }

    void tagsSurviveTheSortingOfAHash()
    {
        const auto hashOf = [&](const std::string &first, const std::string &second) {
            return atlasOf("{'frames': {'" + first + "': {'duration': 20, " + dotJson(0) + "}, '" + second + "': {"
                           + dotJson(1)
                           + "}}, 'meta': {'image': 'page.png', 'frameTags': [{'name': 'a', 'from': 0, 'to': 1}]}}");
        };
        QCOMPARE(lettersOf(hashOf("hero 1.aseprite", "hero 0.aseprite")), "g r");
        QCOMPARE(tagsOf(hashOf("hero 1.aseprite", "hero 0.aseprite")), "a 0:100 1:20");
        QCOMPARE(lettersOf(hashOf("run 1", "idle 0")), "r g");
    }

    void namesLibGdxFramesByIndexOnEachPage()
    {
        m_folder.write("other.png", imageOfLetters("w"));
        const Art art = atlasOf(
            "page.png\nsize:7,3\nrun\nindex:1\nbounds:2,0,1,1\n\nother.png\nsize:1,1\nrun\nbounds:0,0,1,1\nindex:0\n",
            "a.atlas");
        QCOMPARE(lettersOf(art), "b w");
        QCOMPARE(art.sprites[0].frame.name + art.sprites[1].frame.name, "run_1run_0");
    }

    void findsAnImageThatIsNamedBadly()
    {
        const QString image = m_folder.write("moved/page.png", imageOfLetters("w"));
        const auto pageFor = [&](const std::string &named, const QString &file) {
            return atlasOf("{'frames': [{" + dotJson(0) + "}], 'meta': {'image': '" + named + "'}}", file)
                .pages.at(0)
                .file;
        };
        for (const std::string &named : {std::string("C:\\\\art\\\\page.png"), m_folder.path("page.png").toStdString(),
                                         std::string("page.pvr.ccz")})
            QCOMPARE(pageFor(named, "moved/a.json"), image);
        QCOMPARE(pageFor("PAGE.PNG", "moved/a.json").toLower(), image.toLower());
        QCOMPARE(pageFor("moved\\\\page.png", "a.json"), image);
        QCOMPARE(pageFor("sheet.png", "moved/page.json"), image);
        VERIFY_MENTIONS(errorOf([&] { pageFor("sheet.png", "moved/a.json"); }), "a.json: its image \"sheet.png\"");
    }

    void refusesBadFilesByNameAndCause()
    {
        const std::map<std::string, QString> causes{
            {"", "empty"},
            {"{'name': 'package'}", "no frames"},
            {"Dear reader,\nhello", "not an atlas"},
            {"<svg/>", "<svg>"},
            {"bplist00", "binary"},
            {"{'frames': {'a': {'frame': {'x': 0, 'y': 0, 'w': 1}}}}", "frame \"a\": \"h\" is missing"},
            {"{'frames': {'a': {" + dotJson(7) + "}}}", "\"a\" reaches outside page.png"},
            {"{'frames': {'a': {" + dotJson(-1) + "}}}", "negative"},
            {"{'frames': {'a': {" + dotJson(99999) + "}}}", "limit"},
            {"page.png\nsize:7,3\na\nbounds:0,0,1,one", "not \"one\""},
            {"page.png\nsize:7,3\na\nbounds:0,0,1,1\nrotate:180", "rotate: 180"},
            {"<plist>" + QByteArray("<array>").repeated(9999).toStdString(), "nested"},
        };
        for (const auto &bad : causes) {
            const QString error = errorOf([&] { atlasOf(bad.first, "page.json"); });
            QVERIFY2(error.startsWith(m_folder.path("page.json: ")), qPrintable(error));
            VERIFY_MENTIONS(error, bad.second);
        }
        VERIFY_MENTIONS(errorOf([&] { artIn(m_folder.path("gone.json")); }), "gone.json: there is no such file");
    }

    void survivesDamage()
    {
        for (const auto &[name, text] : atlasSamples()) {
            const QByteArray bytes = QByteArray::fromStdString(doubleQuoted(text));
            QVERIFY(refusedOfDamaged(bytes, 200, parseAtlas) > 0);
            // libGDX's text has no end mark.
            for (qsizetype size = 0; size < bytes.size() && !name.endsWith("atlas"); ++size)
                QVERIFY2(!errorOf([&] { parseAtlas(bytes.left(size)); }).isEmpty(), bytes.left(size));
        }
    }

    void packsNumberedImagesWithEqualOnesShared()
    {
        Source source{SourceKind::Images};
        for (const char *letters : {"rg./...", "b", ".../.rg", "../.."})
            source.files.push_back(
                m_folder.write(QString("run_%1.png").arg(source.files.size()), imageOfLetters(letters)).toStdString());
        const Art art = readArt(source);
        QCOMPARE(lettersOf(art), "rg./... b .../.rg ../..");
        QCOMPARE(art.sprites[0].frame.rect, art.sprites[2].frame.rect);
        QCOMPARE(art.name + ' ' + art.sprites[1].frame.name, "run run_1");
        QVERIFY(art.pages.at(0).file.isEmpty());

        const Progress progress;
        progress.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, readArt(source, progress));
    }

    void splitsAndOrdersNumberedNames()
    {
        const std::map<QString, QString> splits{
            {"run_02.png", "run=2"}, {"02.PNG", "=2"},        {"Run (12).png", "Run=12"},
            {"a 3.aseprite", "a=3"}, {"walk/7", "walk=7"},    {"p1_jump.5", "p1_jump=5"},
            {"idle.png", ""},        {"Run (32x32).png", ""}, {"a99999999999999999999", ""}};
        for (const auto &[name, expected] : splits) {
            const auto split = splitNumber(name);
            QCOMPARE(split ? split->stem + '=' + QString::number(split->number) : QString(), expected);
        }
        const QStringList ordered{"", "2", "10", "a", "a01", "a1", "a1b", "A2", "a10", "a99999999999999999999", "B"};
        for (qsizetype i = 0; i < ordered.size(); ++i) {
            for (qsizetype j = 0; j < ordered.size(); ++j)
                QCOMPARE(isNaturallyBefore(ordered[i], ordered[j]), i < j);
        }
        QCOMPARE(sourceKindOf("A.ASE"), SourceKind::Aseprite);
        QVERIFY(!sourceKindOf("a.png") && !sourceKindOf("a.flip.json"));
    }
};

FLIPTWEEN_SUITE(ReadAtlasTest)
#include "read_atlas_test.moc"
