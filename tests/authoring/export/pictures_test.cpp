#include "authoring/export/pictures/palette.h"
#include "tests/authoring/export/studio.h"

#include <QImageReader>

using namespace fliptween;
using namespace fliptween::test;

class PicturesTest : public QObject {
    Q_OBJECT

    /// The frames of `stripImage`, and "twin" with the pixels of "a".
    static std::string sprites(const std::string &clip = "")
    {
        return R"('stage': {'width': 16, 'height': 16, 'origin': [8, 14], 'pixelArt': true},
            'sheets': [{'name': 's', 'image': 's.png', 'frames': [
            {'name': 'a', 'rect': [0, 0, 16, 16], 'pivot': [8, 14], 'points': {'hand': [12, 6]}, 'boxes': {'hit': [3, 2, 10, 12]}},
            {'name': 'b', 'rect': [16, 0, 16, 16]}, {'name': '1', 'rect': [32, 0, 16, 16]},
            {'name': 'twin', 'rect': [1, 1, 14, 14]}, {'name': 'blank', 'rect': [0, 0, 2, 2]}]}],
            'nodes': [{'name': 'n', 'frame': 'a'}],
            'clips': [{'name': 'c', )"
               + clip + R"('frames': [{'frame': 'a', 'duration': 0.1, 'events': ['step']},
            {'frame': 'b', 'duration': 0.025}, {'frame': '1', 'duration': 0.3}]}])";
    }

    static QRect rectOf(const QJsonValue &box)
    {
        return {box["x"].toInt(), box["y"].toInt(), box["w"].toInt(), box["h"].toInt()};
    }

    static QPointF pointOf(const QJsonValue &point) { return {point["x"].toDouble(), point["y"].toDouble()}; }

    static QImage colourful(int colours)
    {
        QImage image = blankImage(32, 32);
        for (int i = 0; i < 32 * 32; ++i)
            image.setPixel(i % 32, i / 32, qRgb(i % colours % 32 * 8, i % colours / 32 * 8, 99));
        return image;
    }

private Q_SLOTS:
    void pngsShowEachTime()
    {
        const Studio studio(slider());
        studio.run("png", "out");
        QCOMPARE(studio.contents("out").size(), 10);
        for (int i = 0; i < 10; ++i)
            QCOMPARE(studio.image(QString("out/go_000%1.png").arg(i)), sliderAt(1 + i));

        studio.write("out/go_0099.png", blankImage(1, 1));
        studio.run("png", "out", {.fps = 2, .scale = 3, .transparent = true});
        QCOMPARE(studio.contents("out").keys(), (QStringList{"go_0000.png", "go_0001.png", "go_0099.png"}));
        QCOMPARE(studio.image("out/go_0001.png"), sliderAt(6, 0, 3));
    }

    void framesReplaceOnlyTheirOwnEarlierFiles()
    {
        Studio studio(sprites());
        Sheet &sheet = studio.project.sheets.front();
        studio.run("frames", "out");
        sheet.frames.edit().resize(3);
        studio.run("frames", "out");
        QCOMPARE(studio.contents("out").size(), 3);
        sheet.name = sheet.frames.edit().front().name = "other";
        studio.run("frames", "out");
        QCOMPARE(studio.contents("out").keys(),
                 (QStringList{"0000-a.png", "0000-other.png", "0001-b.png", "0002-1.png"}));
    }

    void aPingPongGoesThereAndBack()
    {
        const Studio studio(slider("'duration': 0.2, 'loop': 'pingpong'"));
        studio.run("gif", "o.gif", {.transparent = true});
        const auto shown = decode(studio.path("o.gif"));
        QCOMPARE(shown.size(), 4U);
        for (std::size_t i = 0; const int x : {1, 2, 3, 2})
            QCOMPARE(shown[i++].picture, sliderAt(x, 0));
        QCOMPARE(QImageReader(studio.path("o.gif")).loopCount(), -1);
    }

    void aGifThatStopsEndsOnTheLastPose()
    {
        const Studio studio(slider("'duration': 1"));
        QCOMPARE(studio.run("gif", "o.gif", {.fps = 5, .scale = 2}), QStringList());
        const auto shown = decode(studio.path("o.gif"));
        QCOMPARE(shown.size(), 5U);
        QCOMPARE(shown[3].picture, sliderAt(7, 0xff000080, 2));
        QCOMPARE(shown[4].picture, sliderAt(11, 0xff000080, 2));
        QCOMPARE(QImageReader(studio.path("o.gif")).loopCount(), 0);
    }

    void gifDelaysAddUp()
    {
        for (const int milliseconds : {1, 20, 30, 50, 70, 330, 1010}) {
            const Studio studio(slider("'loop': 'loop', 'duration': " + std::to_string(milliseconds / 1000.0)));
            for (const double fps : {1.0, 7.0, 24.0, 30.0, 49.0, 50.0, 60.0}) {
                QCOMPARE(studio.run("gif", "o.gif", {.fps = fps}).size(), fps > 50 ? 1 : 0);
                int total = 0;
                for (const Shown &shown : decode(studio.path("o.gif"))) {
                    QVERIFY(shown.milliseconds >= 20);
                    total += shown.milliseconds;
                }
                QCOMPARE(total, std::max(milliseconds, 20));
            }
        }
    }

    void aLongHoldIsAsFewPicturesAsGifAllows()
    {
        const Studio studio("'stage': {'width': 1, 'height': 1}, 'animations': [{'name': 'a', 'duration': 700}]");
        studio.run("gif", "o.gif", {.fps = 1});
        const auto shown = decode(studio.path("o.gif"));
        QCOMPARE(shown.size(), 2U);
        QCOMPARE(shown[0].milliseconds + shown[1].milliseconds, 700'000);
    }

    void aGifSaysWhatItLoses()
    {
        const std::string still = R"('stage': {'width': 32, 'height': 32, 'pixelArt': true}, 'sheets': [{'name': 's',
            'image': 's.png', 'frames': [{'name': 'f', 'rect': [0, 0, 32, 32], 'pivot': [0, 0]}]}],
            'nodes': [{'name': 'n', 'frame': 'f'}])";
        Studio full(still, colourful(255));
        QCOMPARE(full.run("gif", "o.gif"), QStringList());
        QCOMPARE(decode(full.path("o.gif")).at(0).picture, colourful(255));
        VERIFY_MENTIONS(Studio(still, colourful(256)).run("gif", "o.gif").join(' '), "255 colours");
        full.project.nodes.front().rest[Property::Opacity] = 0.4;
        VERIFY_MENTIONS(full.run("gif", "o.gif").join(' '), "partial transparency");
        QCOMPARE(decode(full.path("o.gif")).at(0).picture, blankImage(32, 32));
    }

    void aPaletteKeepsWhatMattersAndComesNearTheRest()
    {
        // Sixteen tight clusters, far apart, share the places that two exact colours leave.
        constexpr QRgb rare = 0xff010203;
        constexpr QRgb sky = 0xff111111;
        ColorCounts counts{{rare, 1}, {sky, 5000}};
        for (int i = 0; i < 16 * 27; ++i)
            counts[qRgb(20 + i / 27 % 4 * 64 + i % 3, 20 + i / 108 * 64 + i / 3 % 3, 100 + i / 9 % 3)] = 2;
        const Palette palette = choosePalette(counts, 18, [](QRgb color) { return color == rare; });
        QCOMPARE(palette.colors.size(), 18U);
        for (const QRgb color : counts.keys()) {
            const QRgb middle = qRgb(qRed(color) / 64 * 64 + 21, qGreen(color) / 64 * 64 + 21, 101);
            QCOMPARE(palette.colors.at(static_cast<std::size_t>(palette.indexes[color])),
                     color == rare || color == sky ? color : middle);
        }
    }

    void anAtlasTrimsMergesExtrudesAndEnlarges()
    {
        const Studio studio(sprites());
        VERIFY_MENTIONS(studio.run("atlas", "o.json", {.scale = 2, .atlas = {.padding = 3, .extrusion = 1}}).join(' '),
                        "\"1_\"");
        const QJsonValue frames = studio.json("o.json")["frames"];
        QCOMPARE(frames.toObject().keys(), (QStringList{"0", "1", "1_", "2", "a", "b", "blank", "twin"}));
        const QJsonValue a = frames["a"];
        QCOMPARE(rectOf(a["spriteSourceSize"]), QRect(6, 4, 20, 24));
        QCOMPARE(rectOf(a["sourceSize"]), QRect(0, 0, 32, 32));
        QCOMPARE(pointOf(a["anchor"]), QPointF(0.5, 0.875));
        QCOMPARE(pointOf(a["points"]["hand"]), QPointF(24, 12));
        QCOMPARE(rectOf(a["boxes"]["hit"]), QRect(6, 4, 20, 24));
        QCOMPARE(frames["twin"]["frame"], a["frame"]);
        QCOMPARE(rectOf(frames["twin"]["spriteSourceSize"]), QRect(4, 2, 20, 24));
        QCOMPARE(rectOf(frames["blank"]["frame"]).size(), QSize(2, 2));

        for (int i = 0; const char *name : {"a", "b", "1_"}) {
            QImage expected = blankImage(28, 32);
            fillBlock(expected, {3, 3, 22, 26}, qRgb(40 * i++, 100, 200));
            QCOMPARE(studio.image("o.png").copy(rectOf(frames[name]["frame"]).adjusted(-4, -4, 4, 4)), expected);
        }

        studio.run("atlas", "o.json", {.atlas = {.mergeDuplicates = false}});
        const QJsonValue apart = studio.json("o.json")["frames"];
        QVERIFY(apart["twin"]["frame"] != apart["a"]["frame"]);
        studio.run("atlas", "o.json", {.atlas = {.trim = false}});
        QCOMPARE(rectOf(studio.json("o.json").value("frames")["a"]["frame"]).size(), QSize(16, 16));
    }

    void anAtlasWritesClipsInTheirOrderOfPlay_data()
    {
        QTest::addColumn<QString>("clip");
        QTest::addColumn<QString>("steps");
        QTest::addColumn<QString>("repeat");
        const auto row = [](const char *clip, const char *steps, const char *repeat) {
            QTest::newRow(steps) << clip << steps << repeat;
        };
        row("'repeat': 3,", "a:100:step b:25 1:300", "3");
        row("'direction': 'reverse',", "1:300 b:25 a:100:step", "");
        row("'direction': 'pingpong',", "a:100:step b:25 1:300 b:25", "");
        row("'direction': 'pingpong-reverse', 'repeat': 2,", "1:300 b:25 a:100:step b:25 1:300", "1");
    }
    void anAtlasWritesClipsInTheirOrderOfPlay()
    {
        QFETCH(QString, clip);
        const Studio studio(sprites(clip.toStdString()));
        studio.run("atlas", "o.json");
        const QJsonObject atlas = studio.json("o.json");
        QStringList shown;
        for (const QJsonValue name : atlas["animations"]["c"].toArray()) {
            const QJsonValue step = atlas["frames"][name.toString()];
            const QStringList parts{step["name"].toString(), QString::number(step["duration"].toDouble())};
            shown << (parts + step["events"].toVariant().toStringList()).join(':');
        }
        QTEST(shown.join(' '), "steps");
        const QJsonValue tag = atlas["meta"]["frameTags"][0];
        QTEST(tag["repeat"].toString(), "repeat");
        QCOMPARE(atlas["meta"]["repeat"]["c"].toInt(-1), tag["repeat"].toString().toInt());
        QCOMPARE(tag["to"].toInt() - tag["from"].toInt() + 1, shown.size());
    }

    void pagesKeepToTheirLargestSize()
    {
        const Studio studio(sprites());
        VERIFY_MENTIONS(studio.run("atlas", "out/a#1.json", {.atlas = {.maxSize = 16}}).join(' '), "3 pages");
        QCOMPARE(studio.contents("out").keys(), (QStringList{"a#1.json", "a_1-2.png", "a_1-3.png", "a_1.png"}));
        for (const QJsonValue page : studio.json("out/a#1.json").value("textures").toArray())
            QVERIFY(QRect(0, 0, 16, 16).contains(studio.image("out/" + page["image"].toString()).rect()));
        studio.run("atlas", "out/a#1.json");
        QCOMPARE(studio.contents("out").keys(), (QStringList{"a#1.json", "a_1.png"}));
    }

    void aSheetIsAGridOfTheWholeMotion()
    {
        const Studio studio(slider("'duration': 0.45, 'loop': 'loop', 'events': [{'time': 0.1, 'name': 'on'}, "
                                   "{'time': 0.19, 'name': 'in'}, {'time': 0.45, 'name': 'end'}]"));
        studio.run("sheet", "o.png", {.atlas = {.padding = 1}, .transparent = true});
        const QJsonObject sheet = studio.json("o.json");
        QCOMPARE(sheet["frames"].toObject().size(), 5);
        QCOMPARE(studio.image("o.png").size(), QSize(13, 8));
        QStringList events;
        for (int i = 0; i < 5; ++i) {
            const QJsonValue step = sheet["frames"][QString::number(i)];
            QCOMPARE(rectOf(step["frame"]), QRect(i % 2 * 7, i / 2 * 3, 6, 2));
            QCOMPARE(studio.image("o.png").copy(rectOf(step["frame"])), sliderAt(1 + i, 0).copy(1, 1, 6, 2));
            QCOMPARE(step["duration"].toDouble(), i < 4 ? 100.0 : 50.0);
            QCOMPARE(pointOf(step["anchor"]), QPointF(0, 0));
            events << step["events"].toVariant().toStringList().join('+');
        }
        QCOMPARE(events, (QStringList{"", "on+in", "", "", "end"}));
    }

    void aSheetHasEveryAnimationWithItsPointsAndBoxes()
    {
        const Studio studio(sprites() + R"(, 'animations': [{'name': 'stand', 'duration': 0.1, 'loop': 'loop'},
            {'name': 'fall', 'duration': 0.2, 'tracks': [{'node': 'n', 'property': 'rotation', 'curve': {'formula': '450 * t'}}]}])");
        studio.run("sheet", "o.json", {.fps = 10, .scale = 2, .atlas = {.trim = false}});
        const QJsonObject sheet = studio.json("o.json");
        QCOMPARE(sheet["animations"].toObject(),
                 (QJsonObject{{"stand", QJsonArray{"0"}}, {"fall", QJsonArray{"1", "2"}}}));
        QCOMPARE(sheet["meta"]["frameTags"][1]["repeat"].toString(), "1");
        // A quarter turn about (8, 14) takes (x, y) to (22 - y, 6 + x).
        const QJsonValue fallen = sheet["frames"]["2"];
        QCOMPARE(pointOf(fallen["anchor"]), QPointF(0.5, 0.875));
        QCOMPARE(pointOf(fallen["points"]["n/hand"]), QPointF(32, 36));
        QCOMPARE(rectOf(fallen["boxes"]["n/hit"]), QRect(16, 18, 24, 20));
    }

    void equalInputGivesEqualBytes()
    {
        const std::string members = sprites() + R"(, 'animations': [{'name': '../a', 'duration': 0.1}])";
        const Studio one(members, colourful(1000).scaled(48, 16));
        const Studio two(members, colourful(1000).scaled(48, 16));
        for (const Studio *studio : {&one, &two}) {
            QHashSeed::resetRandomGlobalSeed();
            for (const char *format : {"atlas", "sheet", "gif", "png"})
                studio->run(format, QString("out/") + format, {.fps = 20});
        }
        QCOMPARE(one.contents("out").keys(), (QStringList{"atlas", "atlas.png", "gif", "png/_._a_0000.png",
                                                          "png/_._a_0001.png", "sheet", "sheet.png"}));
        QCOMPARE(one.contents("out"), two.contents("out"));
    }

    void whatIsRefusedLeavesNoTrace()
    {
        const Studio studio(sprites("'direction': 'pingpong', 'repeat': 1000000,")
                            + ", 'animations': [{'name': 'a', 'duration': 1e9}]");
        const Studio brief(sprites());
        const auto refusal = [](const Studio &in, const char *format, const ExportOptions &options,
                                const char *output = "new/o") {
            const auto before = in.contents();
            const QString cause = errorOf([&] { in.run(format, output, options); });
            return in.contents() == before && !QFileInfo::exists(in.path("new")) ? cause : "something was left";
        };
        for (const char *format : {"sheet", "gif", "png"}) {
            VERIFY_MENTIONS(refusal(studio, format, {}), "p.flip.json: \"a\" would take");
            VERIFY_MENTIONS(refusal(studio, format, {.animation = "b"}), "there is no animation \"b\"");
        }
        VERIFY_MENTIONS(refusal(studio, "atlas", {}), "\"c\" shows more than 65536 frames");
        VERIFY_MENTIONS(refusal(brief, "atlas", {.scale = 2, .atlas = {.maxSize = 16}}), "\"a\" needs 20 × 24 pixels");
        VERIFY_MENTIONS(refusal(brief, "sheet", {.atlas = {.extrusion = 3, .maxSize = 16}}), "needs 16 × 18 pixels");
        VERIFY_MENTIONS(refusal(Studio("'stage': {'width': 9000}"), "png", {.scale = 2}), "18000 × 360 pixels");
        VERIFY_MENTIONS(refusal(Studio(slider()), "atlas", {}), "no sprite frames");
        for (const char *format : {"atlas", "sheet"})
            VERIFY_MENTIONS(refusal(brief, format, {}, "s.json"), "s.png: is one of the sources");
        VERIFY_MENTIONS(refusal(brief, "gif", {}, "s.png"), "s.png: is one of the sources");
    }
};

FLIPTWEEN_SUITE(PicturesTest)
#include "pictures_test.moc"
