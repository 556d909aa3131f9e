#include "authoring/edit/names.h"
#include "authoring/edit/sprites/clips.h"
#include "authoring/edit/sprites/frames.h"
#include "authoring/edit/sprites/marks.h"
#include "authoring/edit/sprites/rescale.h"
#include "authoring/edit/sprites/sheets.h"
#include "tests/authoring/pictures.h"
#include "tests/authoring/projects.h"

using namespace fliptween;
using namespace fliptween::test;
using namespace fliptween::edit;

/// Cutting a sheet again, frames made by hand, and the marks on them.
class SheetsTest : public QObject {
    Q_OBJECT

    /// The sheet `s`, cut into cells of 16, with a clip of `s_1` and `s_3` that the node `n` plays.
    struct Cutting {
        QImage image = stripImage(4);
        Project project = projectOf("'sheets': [{'name': 's', 'image': 's.png', 'frames': []}], "
                                    "'nodes': [{'name': 'n'}, {'name': 'sword', 'parent': 'n'}]");
        SheetId id = project.sheets.front().id;

        Cutting()
        {
            cut({{Grid{{16, 16}}}});
            project.nodes.front().rest.frame = frame(3).id;
            addClipAnimation(project, addClip(project, "c", {frame(1).id, frame(3).id}), project.nodes.front().id);
        }

        Sheet &sheet() { return project.sheets.front(); }
        Frame &frame(std::size_t index) { return sheet().frames.edit().at(index); }
        Losses cut(std::vector<Cut> cuts) { return cutSheet(project, id, image, std::move(cuts)); }

        /// Such as "s_0:0,0,16,16".
        QString rects()
        {
            checkedScene(project);
            QStringList words;
            for (const Frame &one : sheet().frames) {
                const auto [x, y, width, height] = one.rect;
                words << qText(one.name) + QString(":%1,%2,%3,%4").arg(x).arg(y).arg(width).arg(height);
            }
            return words.join(' ');
        }
    };

    static inline const Mark hand{MarkKind::Point, "hand"};
    static inline const Mark hurt{MarkKind::Box, "hurt"};

private Q_SLOTS:
    void fromGridToIslandsEveryMarkStaysOnItsPixel()
    {
        Cutting c;
        c.frame(1).name = "reach";
        placeMark(c.frame(1), {}, {{4, 5}});
        placeMark(c.frame(1), hand, {{12, 3}});
        placeMark(c.frame(1), hurt, {{3, 2}, {10, 12}});
        const Clip clip = c.project.clips.front();

        QCOMPARE(c.cut({{Islands{}}}), Losses());
        QCOMPARE(c.rects(), "s_0:3,2,10,12 reach:19,2,10,12 s_2:35,2,10,12 s_3:51,2,10,12");
        const Vec2 corner = PixelPair{19 - c.frame(1).offset.x, 2 - c.frame(1).offset.y}.toVec2();
        QCOMPARE(corner + c.frame(1).pivotOrCentre(), (Vec2{16 + 4, 5}));
        QCOMPARE(corner + c.frame(1).points.at(0).position, (Vec2{16 + 12, 3}));
        QCOMPARE(corner + c.frame(1).boxes.at(0).position, (Vec2{16 + 3, 2}));
        QVERIFY(c.project.clips.front() == clip);
    }

    void whatACoarserGridLosesIsNamed()
    {
        Cutting c;
        placeMark(c.frame(3), hand, {{1, 1}});
        c.project.clips.front().frames.edit().back().events = {"thud"};
        QCOMPARE(
            c.cut({{Grid{{32, 16}}}}),
            (Losses{"Frames removed: s_2, s_3.", "Points and boxes removed with them: hand.", "Clips shortened: c.",
                    "Events removed: thud.", "Nodes that now rest on the first frame: n."}));
        QCOMPARE(c.rects(), "s_0:0,0,32,16 s_1:32,0,32,16");
    }

    void aClipOfTheWholeSheetGrowsWithTheArt()
    {
        Cutting c;
        addClip(c.project, "all", frameIds(c.sheet()));
        for (std::size_t i = 0; i < 4; ++i)
            placeMark(c.frame(i), {}, {{7, 9}});
        QCOMPARE(followImage(c.project, c.id, stripImage(5, 15)), Losses());
        QCOMPARE(c.project.clips.front().frames.size(), 2U);
        QCOMPARE(c.project.clips.back().frames.size(), 5U);
        for (const Frame &frame : c.sheet().frames)
            QCOMPARE(frame.pivot, (Vec2{7, 9}));
    }

    void aFrameInUseOutlastsBeingBlank()
    {
        Cutting c;
        const Project before = c.project;
        QImage hidden = c.image;
        fillBlock(hidden, {48, 0, 16, 16}, 0);
        QCOMPARE(followImage(c.project, c.id, hidden),
                 Losses("Frames that are blank now, and kept because they are in use: s_3."));
        QCOMPARE(followImage(c.project, c.id, c.image), Losses());
        QVERIFY(c.project.isIdentical(before));
        fillBlock(hidden, {32, 0, 16, 16}, 0);
        QCOMPARE(followImage(c.project, c.id, hidden).front(), "Frames removed: s_2.");
    }

    void artAtAnotherScaleTakesItsMarksAlong()
    {
        Cutting c;
        placeMark(c.frame(1), hurt, {{3, 2}, {10, 12}});
        const QImage doubled = c.image.scaled(128, 32, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        QCOMPARE(scaleBetween(c.image, doubled), 2.0);
        QCOMPARE(scaleBetween(c.image, c.image.copy(0, 0, 128, 32)), std::nullopt);
        QVERIFY(!rescaleSheet(c.sheet(), c.image.size(), 1.1));
        QVERIFY(rescaleSheet(c.sheet(), c.image.size(), 2));
        QCOMPARE(followImage(c.project, c.id, doubled), Losses());
        QCOMPARE(c.rects(), "s_0:0,0,32,32 s_1:32,0,32,32 s_2:64,0,32,32 s_3:96,0,32,32");
        QCOMPARE(c.frame(1).pivot, (Vec2{16, 28}));
        QVERIFY((placeOf(c.frame(1), hurt) == MarkPlace{{6, 4}, {20, 24}}));
    }

    void unevenCellsKeepTheirNumberAtAnotherScale()
    {
        Cutting c;
        c.cut({{Grid{.cell = {22, 16}, .count = PixelPair{3, 1}}}});
        QCOMPARE(c.sheet().frames.size(), 3U);
        QVERIFY(rescaleSheet(c.sheet(), c.image.size(), 2));
        QCOMPARE(followImage(c.project, c.id, c.image.scaled(128, 32)), Losses());
        // Three cells of 43 are a pixel too many for 128, so the last is short.
        QCOMPARE(c.sheet().frames.size(), 3U);
        QCOMPARE(c.frame(1).rect, (PixelRect{43, 0, 43, 32}));
        QCOMPARE(c.frame(2).rect, (PixelRect{86, 0, 42, 32}));
    }

    void eachRegionIsCutByItself()
    {
        Cutting c;
        QCOMPARE(c.cut({{Grid{{16, 16}}}, {Grid{{8, 16}}, PixelRect{48, 0, 16, 16}}}), Losses());
        QCOMPARE(c.rects(), "s_0:0,0,16,16 s_1:16,0,16,16 s_2:32,0,16,16 s_3:48,0,8,16 s_4:56,0,8,16");
    }

    void manualEditsOutlastCuttingAgainUntilTheyAreReverted()
    {
        Cutting c;
        const QString untouched = c.rects();
        moveFrames(c.sheet(), {c.frame(3).id}, c.image, {-2, 5}); // Down it cannot go.
        splitFrame(c.project, c.id, c.frame(1).id, c.image, Qt::Horizontal, 6);
        removeFrames(c.project, c.id, {c.frame(0).id});
        const QString byHand = "s_1:16,0,16,6 s_4:16,6,16,10 s_2:32,0,16,16 s_3:46,0,16,16";
        QCOMPARE(c.rects(), byHand);
        QCOMPARE(followImage(c.project, c.id, stripImage(4, 13)), Losses());
        QCOMPARE(c.rects(), byHand);
        QVERIFY(readProject(writeProject(c.project)) == c.project);

        revertManualEdits(c.project, c.id, c.image);
        QCOMPARE(c.rects().remove(QRegularExpression("s_\\d")), QString(untouched).remove(QRegularExpression("s_\\d")));
        QCOMPARE(c.project.clips.front().frames.size(), 2U);
    }

    void framesAreDrawnResizedAndJoinedInsideTheImage()
    {
        Cutting c;
        placeMark(c.frame(1), hand, {{12, 3}});
        resizeFrame(c.sheet(), c.frame(1).id, c.image, {18, -4, 12, 18});
        QCOMPARE(c.frame(1).rect, (PixelRect{18, 0, 12, 14}));
        QCOMPARE(c.frame(1).points.at(0).position, (Vec2{10, 3}));
        drawFrame(c.project, c.id, c.image, {50, 0, 40, 40});
        QCOMPARE(c.frame(4).rect, (PixelRect{50, 0, 14, 16}));
        QCOMPARE(c.frame(4).pivot, (Vec2{7, 14}));
        QCOMPARE(joinFrames(c.project, c.id, {c.frame(1).id, c.frame(2).id}, c.image), Losses("Frames removed: s_2."));
        QCOMPARE(c.frame(1).rect, (PixelRect{18, 0, 30, 16}));
        VERIFY_MENTIONS(errorOf([&] { drawFrame(c.project, c.id, c.image, {70, 0, 4, 4}); }), "at least one pixel");
        VERIFY_MENTIONS(errorOf([&] { splitFrame(c.project, c.id, c.frame(0).id, c.image, Qt::Vertical, 16); }),
                        "between its edges");
    }

    void aRiderFollowsItsPointThroughFlipsAndRenames()
    {
        Cutting c;
        placePivots(c.project, {c.frame(1).id, c.frame(3).id}, {0.5, 1});
        placeMarks(c.project, c.frame(1).id, {c.frame(1).id, c.frame(3).id}, hand, {{12, 6}});
        placeMark(c.frame(3), hand, {{13, 4}});
        ridePoint(c.project.nodes.back(), "hand");
        renameMark(c.project, hand, "grip");
        QCOMPARE(pointsOfNode(c.project, c.project.nodes.front().id), std::vector<std::string>{"grip"});
        const auto swordAt = [&](double time) {
            Pose pose(checkedScene(c.project));
            pose.sample("c", time);
            return pose.node("sword").world.map({});
        };
        COMPARE_POINT(swordAt(0.05), 12 - 8, 6 - 16);
        COMPARE_POINT(swordAt(0.15), 13 - 8, 4 - 16);
        c.project.nodes.front().rest.isOn(Property::FlipX) = true;
        COMPARE_POINT(swordAt(0.15), 8 - 13, 4 - 16);
    }

    void rowsAreFoundAmongFramesOfAnyHeight()
    {
        const Project project = projectOf(R"('sheets': [{'name': 's', 'image': 's.png', 'frames': [
            {'name': 'd', 'rect': [20, 24, 8, 6]}, {'name': 'b', 'rect': [20, 0, 8, 18]},
            {'name': 'c', 'rect': [0, 20, 8, 10]}, {'name': 'a', 'rect': [0, 8, 8, 10]}]}])");
        const std::vector<FrameId> ids = frameIds(project.sheets.front());
        QVERIFY((rowsOf(project.sheets.front(), ids)
                 == std::vector<std::vector<FrameId>>{{ids[3], ids[1]}, {ids[2], ids[0]}}));
    }

    void framesChangeExactlyOnTheirTicks_data()
    {
        QTest::addColumn<double>("rate");
        QTest::newRow("12 fps") << 12.0;
        QTest::newRow("60 fps") << 60.0;
    }

    void framesChangeExactlyOnTheirTicks()
    {
        QFETCH(double, rate);
        Cutting c;
        const ClipId clip = addClip(c.project, "three", {c.frame(0).id, c.frame(1).id, c.frame(2).id});
        setClipRate(partOf(c.project.clips, clip), rate);
        addClipAnimation(c.project, clip, c.project.nodes.front().id);
        Pose pose(checkedScene(readProject(writeProject(c.project))));
        for (int tick = 0; tick < 36'000; tick += 7) {
            pose.sample("three", tick / rate);
            QCOMPARE(qText(pose.node("n").frame), QString("s_%1").arg(tick % 3));
        }
    }
};

FLIPTWEEN_SUITE(SheetsTest)
#include "sheets_test.moc"
