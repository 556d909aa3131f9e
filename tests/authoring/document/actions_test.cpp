#include "authoring/actions/clip_actions.h"
#include "authoring/actions/cutting.h"
#include "authoring/actions/key_actions.h"
#include "authoring/actions/marking.h"
#include "authoring/document/art_watcher.h"
#include "authoring/edit/scene/nodes.h"
#include "tests/authoring/document/documents.h"
#include "tests/authoring/formats/aseprite_bytes.h"

using namespace fliptween;
using namespace fliptween::test;

/// What the Sheet panel and the File menu do to a document.
class ActionsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aWrongCutThatIsPutRightLosesNothing()
    {
        OpenDocument document(stripImage(4));
        document.apply("Event",
                       [](Project &project, Selection &) { project.clips[0].frames.edit()[3].events = {"land"}; });
        const Project before = document.project();
        setCutMethod(document, Grid{{32, 16}});
        document.settle();
        VERIFY_MENTIONS(document.report(), "Events removed: land.");
        setCutMethod(document, Grid{{16, 16}});
        document.settle();
        QVERIFY(document.project().isIdentical(before));
        QCOMPARE(document.report(), QString());
    }

    void changesOfACutThatAreAskedForAtOnceAllCount()
    {
        OpenDocument document(stripImage(4));
        for (const auto &[axis, size] : {std::pair(&PixelPair::x, 32), {&PixelPair::y, 8}}) {
            document.slowEdits().apply(
                recut(document, "Cell", [side = axis, pixels = size](Project &project, Selection &) {
                    std::get<Grid>(project.sheets[0].slice[0].method).cell.*side = pixels;
                }));
        }
        document.settle();
        QCOMPARE(document.sheet()->frames.back().rect, (PixelRect{32, 8, 32, 8}));
    }

    void detectionDoesNotBringBackARegionThatWasDeleted()
    {
        OpenDocument document(stripImage(4));
        cutByDetection(document, PixelRect{32, 0, 32, 16});
        document.settle();
        QCOMPARE(document.selection().cut, 1U);
        removeSelectedCut(document);
        cutByDetection(document);
        document.settle();
        QCOMPARE(document.sheet()->slice.size(), 1U);
        VERIFY_MENTIONS(document.refusals.join(' '), "no longer on the sheet");
    }

    void aColourKeyUsesThePixelsThatAreShown()
    {
        OpenDocument document(stripImage(2));
        document.folder.write("s.png", std::string("half written"));
        setColorKey(document, toColor(QColor(0, 100, 200)));
        document.settle();
        QCOMPARE(document.pixel(8, 8), 0U);
        QCOMPARE(document.pixel(24, 8), qRgb(40, 100, 200));
    }

    void artGoesToTheNodeThatWasSelectedWhenItWasDropped()
    {
        OpenDocument document(stripImage(2));
        const NodeId hero = document.selection().node;
        addArtFiles(document, {document.folder.write("jump.png", stripImage(3))}, Joining::Always,
                    [](const AddedArt &) {}, {});
        document.apply("Shape", [](Project &project, Selection &selection) {
            selection.node = edit::addShape(project, ShapeKind::Ellipse);
        });
        document.settle();
        QCOMPARE(document.animation()->name, "jump");
        QVERIFY(document.animation()->tracks.front().node == hero);
    }

    void aStillSourceBecomesASheetThatFollowsItsFile()
    {
        OpenDocument document;
        ArtWatcher watcher(document);
        const QString file = document.folder.write("s.aseprite", ase::still(stripImage(4)));
        const ImportedArt whole = importArt({file}, {.method = Grid{{64, 16}}});
        document.apply("Add", [&](Project &project, Selection &selection) {
            selectAddedArt(project, selection, addImportedArt(project, whole), {});
        });
        QVERIFY(!canBeCut(document) && canBecomeCuttable(document));

        makeCuttable(document);
        document.settle();
        QVERIFY(canBeCut(document));
        QCOMPARE(document.sheet()->frames.size(), 4U);
        for (const Frame &frame : document.sheet()->frames)
            QCOMPARE(frame.pivot, (Vec2{8, 14}));

        document.folder.write("s.aseprite", ase::still(stripImage(5)));
        watcher.reloadAll();
        document.settle();
        QCOMPARE(document.sheet()->frames.size(), 5U);

        document.save(document.folder.path("p.flip.json"));
        document.settle();
        const OpenedProject opened = openProjectFile(document.file());
        QCOMPARE(opened.images.get(opened.project.sheets.front()).exact, stripImage(5));
        QCOMPARE(document.refusals, QStringList());
    }

    void clipsAndMarksFollowTheSelection()
    {
        OpenDocument document(stripImage(4));
        const std::vector<Frame> frames = document.sheet()->frames.items();
        Marking marking;
        QVERIFY(document.apply("Clip", [&](Project &project, Selection &selection) {
            selection.frames = {frames[2].id, frames[0].id};
            addClips(project, selection, ClipGrouping::One);
            selection.clipEntry = 0;
            repeatClipEntry(project, selection);
            marking.add(project, selection, edit::MarkKind::Point);
        }));
        QCOMPARE(document.project().animations.front().name, "clip");
        QCOMPARE(document.clip()->frames.size(), 3U);
        QVERIFY(document.clip()->frames[1].frame == frames[2].id);
        const auto pointCounts = [&] {
            QString counts;
            for (const Frame &frame : document.sheet()->frames)
                counts += QString::number(frame.points.size());
            return counts;
        };
        QCOMPARE(pointCounts(), "1010");
        document.apply("Remove", [&](Project &project, Selection &selection) { marking.remove(project, selection); });
        QCOMPARE(pointCounts(), "1000");
    }

    void aLockCoversTheSharedCurveThatTheTrackPlays()
    {
        Project before =
            projectOf("'curves': [{'name': 'c', 'formula': 't'}], " + oneTrack("'property': 'x', 'curve': 'c'"));
        Project after = before;
        after.fade = 1;
        QCOMPARE(errorOf([&] { requireTrackUnchanged(before, after, trackAt(before).id); }), QString());
        after.curves[0].curve.source = Formula{"2*t"};
        VERIFY_MENTIONS(errorOf([&] { requireTrackUnchanged(before, after, trackAt(before).id); }), "locked track");
    }
};

FLIPTWEEN_SUITE(ActionsTest)
#include "actions_test.moc"
