#include "tests/authoring/formats/arts.h"

using namespace fliptween;
using namespace fliptween::test;

// The names and the numbers are those that Aseprite's exporter writes for each of its options.

namespace {

/// `idle 0-1, run 2-3 reverse 2`: each tag's name and frames, then its direction and repeat count.
QString tagsJson(const QString &tags)
{
    QStringList entries;
    for (const QString &tag : tags.split(", ", Qt::SkipEmptyParts)) {
        const QStringList parts = tag.split(' ');
        entries << QString("{'name': '%1', 'from': %2, 'to': %3, 'direction': '%4', 'repeat': '%5'}")
                       .arg(parts[0], parts[1].section('-', 0, 0), parts[1].section('-', 1), parts.value(2, "forward"),
                            parts.value(3, "0"));
    }
    return "'frameTags': [" + entries.join(',') + ']';
}

QString sliceJson(const QString &name, const QList<std::pair<int, QRect>> &keys)
{
    QStringList entries;
    for (const auto &[frame, box] : keys) {
        entries << QString("{'frame': %1, 'bounds': {'x': %2, 'y': %3, 'w': %4, 'h': %5}}")
                       .arg(frame)
                       .arg(box.x())
                       .arg(box.y())
                       .arg(box.width())
                       .arg(box.height());
    }
    return "{'name': '" + name + "', 'keys': [" + entries.join(',') + "]}";
}

QString playsOf(const Art &art)
{
    return tagsOf(art).remove(":100");
}

} // namespace

class AsepriteSheetTest : public QObject {
    Q_OBJECT

    Scratch m_folder;

    /// `page` holds the frames from left to right. `names` has commas between them, and `.a` for `.aseprite`.
    Art sheetOf(QString names, const QString &meta, const QString &page = "rgbwrgbw", int width = 1) const
    {
        const QImage image = imageOfLetters(page);
        m_folder.write("page.png", image);
        QStringList frames;
        for (const QString &name : names.replace(".a", ".aseprite").split(',')) {
            frames << QString("{'filename': '%4', 'frame': {'x': %1, 'y': 0, 'w': %2, 'h': %3}, 'duration': 100}")
                          .arg(frames.size() * width)
                          .arg(width)
                          .arg(image.height())
                          .arg(name);
        }
        const QString json = "{'frames': [" + frames.join(',')
                             + "], 'meta': {'app': 'https://www.aseprite.org/', 'image': 'page.png', " + meta + "}}";
        return artIn(m_folder.write("sheet.json", doubleQuoted(json.toStdString())));
    }

private Q_SLOTS:
    void tagsCountTheSpritesFrames_data()
    {
        QTest::addColumn<QString>("names");
        QTest::addColumn<QString>("tags");
        QTest::addColumn<QString>("plays");
        QTest::addColumn<QString>("warning");
        const auto row = [](const char *option, const char *names, const char *tags, const char *plays,
                            const char *warning = "") { QTest::newRow(option) << names << tags << plays << warning; };
        row("plain", "h 0.a,h 1.a,h 2.a", "a 0-0, b 1-2", "a 0; b 1 2");
        row("numbered from 1", "h001,h002,h003", "a 0-0, b 1-2", "a 0; b 1 2");
        row("a title like a tag", "b 0.a,b 1.a,b 2.a", "a 0-0, b 1-2", "a 0; b 1 2");
        row("ignore empty", "h 1.a,h 3.a,h 4.a", "a 1-1, b 3-4", "a 0; b 1 2");
        row("ignore empty, then untagged", "h 0.a,h 2.a,h 3.a,h 4.a", "a 2-3", "a 1 2");
        row("ignore empty inside a tag", "h 0.a,h 2.a", "a 0-2", "a 0 1", "without the frames");
        row("split tags", "h #a 0.a,h #a 1.a,h #b 0.a", "a 1-2, b 5-5", "a 0 1; b 2");
        row("split tags of one frame", "h2 #a.a,h2 #b.a,h2 #a.a", "a 1-1, b 2-2, a 3-3", "a 0; b 1; a 2");
        row("split tags that overlap", "h #a 0.a,h #a 1.a,h #b 0.a,h #b 1.a", "a 0-1, b 1-2", "a 0 1; b 2 3");
        row("split tags, names without them", "0,1,0,1", "a 1-2, b 4-5", "a 0 1; b 2 3", "tag by tag");
        row("one tag", "h #b 0.a,h #b 1.a", "a 0-2, b 2-3", "b 0 1", "\"a\" are not on the sheet");
        row("tag and tagframe", "_0,run_0,run_1,run-up_0", "run 1-2, run-up 3-3", "run 1 2; run-up 3");
        row("inner tag and tagframe", "a0,b0,a2", "a 0-2, b 1-1", "a 0 1 2; b 1");
        row("tag and frame, ignore empty", "a:0,b:2,b:3", "a 0-0, b 2-3", "a 0; b 1 2");
        row("tag and tagframe from 1", "a/1,a/2,b/1", "a 2-3, b 4-4", "a 0 1; b 2");
        row("a range as long as one tag", "h 0.a,h 1.a", "a 0-2, b 3-4", "b 0 1", "those of \"b\"");
        row("an unknown range", "h 0.a,h 1.a", "a 0-1, b 2-3", "a 0 1", "taken to be the first");
        row("two sprites", "h 0.a,h 1.a,s 0.a,s 1.a", "a 0-0, b 1-1, a 0-1", "a 0; b 1; a 2 3");
        row("two sprites without titles", "0,1,0,1,2", "a 0-1, b 0-2", "a 0 1; b 2 3 4");
        row("two sprites with split tags", "h #a 0.a,h #a 1.a,s #a.a", "a 1-2, a 0-0", "a 0 1; a 2");
        row("an untagged sprite", "h 0.a,h 1.a,s 0.a,s 1.a,s 2.a", "a 1-2", "h 0 1; a 3 4");
        row("titles in tags", "h 0.a,h 1.a,s 0.a,s 1.a", "s-a 0-1", "h 0 1; s-a 2 3");
        row("a tag of either sprite", "h 0.a,h 1.a,s 0.a,s 1.a", "a 0-1", "a 0 1; s 2 3", "whose each tag is");
    }

    void tagsCountTheSpritesFrames()
    {
        QFETCH(QString, names);
        QFETCH(QString, tags);
        QFETCH(QString, plays);
        QFETCH(QString, warning);
        const Art art = sheetOf(names, tagsJson(tags));
        QCOMPARE(playsOf(art), plays);
        QVERIFY2(art.warnings.isEmpty() == warning.isEmpty(), qPrintable(art.warnings.join('\n')));
        VERIFY_MENTIONS(art.warnings.join('\n'), warning);
    }

    void olderVersionsClosedTheGaps()
    {
        const Art art = sheetOf("h 0.a,h 2.a,h 3.a", "'version': '1.2.17-x64', " + tagsJson("a 0-0, b 1-2"));
        QCOMPARE(playsOf(art), "a 0; b 1 2");
        VERIFY_MENTIONS(art.warnings.value(0), "only the listed frames");
    }

    void splitLayersAreStacked()
    {
        const QString meta = "'layers': [{'name': 'legs'}, {'name': 'top'}, {'name': 'head', 'group': 'top'}], "
                             + tagsJson("a 0-0, b 1-1");
        for (const char *names :
             {"h (legs) 0.a,h (legs) 1.a,h (head) 0.a,h (head) 1.a", "_legs_1,_legs_2,top_head_1,top_head_2",
              "h (legs) #a.a,h (legs) #b.a,h (head) #a.a,h (head) #b.a"}) {
            const Art art = sheetOf(names, meta, "rrg.b..w", 2);
            QCOMPARE(lettersOf(art) + ' ' + playsOf(art), "br gw a 0; b 1");
            QCOMPARE(art.warnings, QStringList());
            QVERIFY(art.source.needsMadeImage());
            QCOMPARE(lettersOf(readArt(art.source)), "br gw");
        }
        // An empty cel was left out, and a tool has sorted the list.
        const Art sorted = sheetOf("h (head) 1.a,h (legs) 0.a,h (legs) 1.a", meta, "b.rrgg", 2);
        QCOMPARE(lettersOf(sorted) + ' ' + playsOf(sorted), "bg rr a 1; b 0");
        // It is read again after an export that splits them no longer.
        sheetOf("h 0.a,h 1.a", meta);
        const Art joined = readArt(sorted.source);
        QVERIFY(lettersOf(joined) == "r g" && joined.pages.at(0).file.isEmpty());
    }

    void stackedLayersKeepTheirBlendModesAndZIndexes()
    {
        const QString names = "h (x) 0.a,h (x) 1.a,h (y) 0.a,h (y) 1.a";
        const Art added = sheetOf(names, "'layers': [{'name': 'x'}, {'name': 'y', 'blendMode': 'addition'}]", "rrgb");
        QCOMPARE(spriteImage(added, 0).pixel(0, 0), qRgb(255, 255, 0));
        QCOMPARE(lettersOf(sheetOf(
                     names, "'layers': [{'name': 'x', 'cels': [{'frame': 1, 'zIndex': 1}]}, {'name': 'y'}]", "rrgb")),
                 "g r");
        const Art unlisted = sheetOf(names, tagsJson("a 0-1"), "rrgb");
        QCOMPARE(lettersOf(unlisted), "g b");
        VERIFY_MENTIONS(unlisted.warnings.value(0), "not listed");
    }

    void slicesAndEventsShareTheNumbering()
    {
        const Art art =
            sheetOf("h #b 0.a,h #b 1.a",
                    tagsJson("b 4-5")
                        + ", 'layers': [{'name': 'x', 'cels': [{'frame': 0, 'data': 'no'}, "
                          "{'frame': 5, 'data': 'step'}]}], 'slices': ["
                        + sliceJson("hit", {{0, {0, 0, 9, 9}}, {3, {1, 0, 2, 2}}, {5, {2, 0, 2, 2}}}) + ']');
        QCOMPARE(playsOf(art), "b 0 1!step");
        QCOMPARE(art.sprites[0].frame.boxes, (std::vector<NamedBox>{{"hit", {1, 0}, {2, 2}}}));
        QCOMPARE(art.sprites[1].frame.boxes, (std::vector<NamedBox>{{"hit", {2, 0}, {2, 2}}}));

        const QString two = "h 0.a,h 1.a,s 0.a,s 1.a";
        const QString first = "'slices': [" + sliceJson("hit", {{1, {1, 0, 2, 2}}});
        const Art both =
            sheetOf(two, first + ',' + sliceJson("hit", {{1, {2, 0, 2, 2}}})
                             + "], 'layers': [{'name': 'x'}, {'name': 'y', 'cels': [{'frame': 0, 'data': 'pop'}]}]");
        QCOMPARE(playsOf(both), "h 0 1; s 2!pop 3");
        QVERIFY(both.warnings.isEmpty() && both.sprites[2].frame.boxes.empty());
        QCOMPARE(both.sprites[3].frame.boxes, (std::vector<NamedBox>{{"hit", {2, 0}, {2, 2}}}));
        VERIFY_MENTIONS(sheetOf(two, first + ']').warnings.value(0), "whose its slices are");
    }

    void aTagPlaysTheTagsInsideIt()
    {
        const auto outerOf = [&](const QString &tags) {
            return playsOf(sheetOf("0,1,2,3,4", tagsJson(tags))).section(';', 0, 0);
        };
        QCOMPARE(outerOf("a 0-3, b 1-2 forward 3"), "a 0 1 2 1 2 1 2 3");
        QCOMPARE(outerOf("a 0-4, b 1-3 pingpong"), "a 0 1 2 3 2 1 4");
        QCOMPARE(outerOf("a 0-3, b 0-2 reverse 2, c 0-0 forward 2"), "a 2 1 0 0 2 1 0 0 3");
        // Its clip runs backwards, so this plays as 4 3 2 1 2 3 0.
        QCOMPARE(outerOf("a 0-4 reverse, b 1-3 pingpong"), "a 0 3 2 1 2 3 4");
        QCOMPARE(outerOf("a 0-2, b 2-3 forward 2"), "a 0 1 2");
        QCOMPARE(outerOf("a 0-1, b 0-1 forward 2"), "a 0 1");
        VERIFY_MENTIONS(errorOf([&] { outerOf("a 0-4, b 0-3 forward 9999, c 0-2 forward 9999"); }),
                        "more than 1000000");
    }

    void slicesAroundSpritesAreFrames()
    {
        const auto cut = [&](const QString &page, const QStringList &slices) {
            return sheetOf("h.a", "'slices': [" + slices.join(',') + ']', page, 6);
        };
        const QString left = sliceJson("key", {{0, {0, 0, 3, 2}}});
        const QString right = sliceJson("gem", {{0, {3, 0, 2, 2}}});
        const Art art = cut("rr.gg./r..g..", {left, right, sliceJson("grip", {{0, {4, 1, 1, 1}}})});
        QCOMPARE(lettersOf(art), "rr./r.. gg/g.");
        QCOMPARE(art.sprites[0].frame.name + art.sprites[1].frame.name, "keygem");
        QCOMPARE(art.sprites[1].frame.points, (std::vector<NamedPoint>{{"grip", {1, 1}}}));
        QCOMPARE(lettersOf(cut("rrrgg./rrrgg.", {left, right})), "rrr/rrr gg/gg");
        VERIFY_MENTIONS(cut("rr.g../r..g.b", {left, right}).warnings.value(0), "1 drawn pixels");

        // Boxes on one figure stay boxes.
        QCOMPARE(cut("rrrrrr/rrrrrr", {left, right}).sprites.at(0).frame.boxes.size(), 2U);
        QCOMPARE(cut("rr.gg./r..g..", {left, sliceJson("Hit Box", {{0, {3, 0, 2, 2}}})}).sprites.size(), 1U);
        QCOMPARE(cut("rr..../r.....", {left, sliceJson("body", {{0, {0, 0, 2, 2}}})}).sprites.size(), 1U);
    }
};

FLIPTWEEN_SUITE(AsepriteSheetTest)
#include "aseprite_sheet_test.moc"
