#include "authoring/files/project_file.h"
#include "tests/authoring/pictures.h"
#include "tests/widgets/driver.h"
#include "widgets/keys/time_canvas.h"
#include "widgets/slicer/clip_strip.h"
#include "widgets/slicer/frame_canvas.h"
#include "widgets/slicer/sheet_canvas.h"

#include <QtWidgets>

using namespace fliptween;
using test::Driver;

/// The Slice and Points tabs, by mouse.
class SlicerTest : public QObject {
    Q_OBJECT

    /// A window on which the image was dropped, at one tab.
    struct Slicer : Driver {
        Slicer(const QImage &image, const QString &tab)
        {
            if (!image.save(path("s.png")))
                throw std::runtime_error("cannot write the sheet");
            drop(path("s.png"));
            click(tab);
        }

        const SharedList<Frame> &frames() const { return document.sheet()->frames; }
        SheetCanvas *canvas() const { return find<SheetCanvas>("Sprite sheet"); }
        /// Of the image, on the canvas.
        QPointF at(double x, double y) const { return canvas()->view().toCanvas().map(QPointF(x, y)); }
    };

private Q_SLOTS:
    void noGuessIsClipped()
    {
        const test::Scratch art;
        Driver ui;
        ui.drop(art.write("wide.png", test::stripImage(15).scaled(15 * 288, 128)));
        int shown = 0;
        for (const QToolButton *button : ui.window.findChildren<QToolButton *>()) {
            if (button->accessibleName().startsWith("Guess") && button->isVisible()) {
                ++shown;
                QVERIFY2(button->width() >= button->sizeHint().width(), qPrintable(button->text()));
            }
        }
        QVERIFY(shown > 0);
    }
    void cleanup() { QSettings().clear(); }

    void framesAreMovedResizedDrawnAndSplit()
    {
        Slicer ui(test::stripImage(4), "Slice");
        SheetCanvas *sheet = ui.canvas();
        Driver::click(sheet, ui.at(24, 8));
        VERIFY_DRAG(ui, sheet, ui.at(32, 16), ui.at(30, 13));
        QCOMPARE(ui.frames()[1].rect, (PixelRect{16, 0, 14, 13}));
        VERIFY_DRAG(ui, sheet, ui.at(24, 8), ui.at(26, 10));
        Driver::press(Qt::Key_Left);
        QCOMPARE(ui.frames()[1].rect, (PixelRect{17, 2, 14, 13}));

        ui.click("Draw Frames");
        VERIFY_DRAG(ui, sheet, ui.at(44, 12), ui.at(34, 4));
        QCOMPARE(ui.frames().back().rect, (PixelRect{34, 4, 10, 8}));

        ui.click("Split Frames");
        VERIFY_DRAG(ui, sheet, ui.at(3, 5), ui.at(12, 5));
        QCOMPARE(ui.frames()[1].rect, (PixelRect{0, 5, 16, 11}));
        Driver::press(Qt::Key_J);
        QCOMPARE(ui.frames()[0].rect, (PixelRect{0, 0, 16, 16}));
        Driver::press(Qt::Key_Delete);
        QCOMPARE(ui.frames().size(), 4U);
        QCOMPARE(ui.frames()[0].name, "s_1");
    }

    void aRegionGetsItsOwnGrid()
    {
        QImage image = test::blankImage(96, 40);
        for (int i = 0; i < 6; ++i)
            test::fillBlock(image, {16 * i + 3, 2, 10, 12});
        for (int i = 0; i < 4; ++i)
            test::fillBlock(image, {24 * i + 3, 18, 18, 20});
        Slicer ui(image, "Slice");
        ui.choose("Cut By", "Grid");
        ui.settle();
        for (const QString field : {"Left Margin", "Top Margin", "Column Spacing", "Row Spacing"})
            ui.enter(field, "0");
        for (const QString field : {"Cell Width", "Cell Height"})
            ui.enter(field, "16");
        ui.click("Regions");
        Driver::drag(ui.canvas(), ui.at(0, 16), ui.at(96, 40));
        ui.settle();
        QCOMPARE(ui.frames().size(), 10U);
        QCOMPARE(ui.frames()[5].rect, (PixelRect{80, 0, 16, 16}));
        QCOMPARE(ui.frames()[9].rect, (PixelRect{72, 16, 24, 24}));

        VERIFY_DRAG(ui, ui.canvas(), ui.at(96, 28), ui.at(72, 28));
        QCOMPARE(ui.document.sheet()->slice.back().region, (PixelRect{0, 16, 72, 24}));
        Driver::press(Qt::Key_Delete);
        ui.settle();
        QCOMPARE(ui.document.sheet()->slice.size(), 1U);
    }

    void theEyedropperAndTheIslandsFieldsCutAnew()
    {
        // Two figures with a faint dot 2 px above each, on green within a transparent border.
        QImage image = test::blankImage(50, 24);
        test::fillBlock(image, {1, 1, 48, 22}, 0xff00ff00);
        for (const int x : {5, 31}) {
            test::fillBlock(image, {x, 8, 9 + x / 10, 12});
            test::fillBlock(image, {x + 2, 4, 2, 2}, 0x40ffffff);
        }
        Slicer ui(image, "Slice");
        ui.click("Pick Colour Key");
        Driver::click(ui.canvas(), ui.at(24.5, 2.5));
        ui.settle();
        QCOMPARE(ui.document.sheet()->colorKey, (Color{0, 1, 0}));
        ui.choose("Cut By", "Islands");
        ui.settle();
        ui.enter("Join Distance", "0");
        QCOMPARE(ui.frames().size(), 4U);
        ui.enter("Join Distance", "2");
        QCOMPARE(ui.frames().size(), 2U);
        QCOMPARE(ui.frames()[1].rect, (PixelRect{31, 4, 12, 16}));
        ui.enter("Alpha Threshold", "64");
        QCOMPARE(ui.frames()[1].rect, (PixelRect{31, 8, 12, 12}));
        const auto before = Project(ui.project());
        ui.enter("Colour Key Tolerance", "153"); // As far as the figures are from green.
        QCOMPARE(qAlpha(ui.document.images().get(*ui.document.sheet()).exact.pixel(35, 12)), 0);
        ui.enter("Colour Key Tolerance", "0");
        QVERIFY(ui.project().isIdentical(before) && ui.document.selection().losses.isEmpty());
    }

    void aCellIsScrubbedLiveAsOneStep()
    {
        Slicer ui(test::stripImage(4), "Slice");
        QWidget *field = ui.find("Cell Width");
        VERIFY_DRAG(ui, field, field->rect().center(), field->rect().center() + QPoint(40, 0));
        QVERIFY(ui.frames()[0].rect.width > 16);
    }

    void aRunnerUpIsOneClickAway()
    {
        Slicer ui(test::stripImage(4), "Clips");
        const Cut best = ui.document.sheet()->slice.front();
        QVERIFY(ui.find<QAbstractButton>("Guess 1")->isChecked());
        ui.click("Guess 2");
        ui.settle();
        QVERIFY(ui.document.sheet()->slice.front() != best);
        ui.click("Guess 1");
        ui.settle();
        QVERIFY(ui.document.sheet()->slice.front() == best);
        QCOMPARE(ui.undoSteps(), 2);
    }

    void aWrongCutThatIsPutRightLosesNothing()
    {
        Slicer ui(test::stripImage(4), "Clips");
        Driver::click(ui.canvas(), ui.at(56, 8));
        ui.click("New clip");
        ui.click("Slice");
        const auto before = Project(ui.project());
        ui.enter("Cell Width", "32");
        VERIFY_MENTIONS(ui.find<QLabel>("Report")->text(), "Clips removed, with their tracks: clip.");
        ui.enter("Cell Width", "16");
        QVERIFY(ui.project().isIdentical(before));
        QVERIFY(ui.document.selection().losses.isEmpty());
    }

    void whilePausedThePlayheadAndThePointsTabShowOneFrame()
    {
        Slicer ui(test::stripImage(4), "Clips");
        ui.transport.setPlaying(false);
        ui.transport.seek(0.25);
        ui.click("Points");
        QCOMPARE(ui.document.selection().clipEntry, 2U);
        Driver::press(Qt::Key_PageDown);
        QCOMPARE(ui.transport.time(), 0.3);
        ui.transport.seek(0.15);
        QTRY_COMPARE(ui.document.selection().clipEntry, 1U);
    }

    void clipsComeFromClicksOrFromRows()
    {
        QImage image = test::blankImage(48, 32);
        for (int i = 0; i < 5; ++i)
            test::fillBlock(image, {16 * (i % 3) + 3, 16 * (i / 3) + 2, 10, 12});
        Slicer ui(image, "Clips");
        const auto shown = [&](const std::string &name) {
            QStringList names;
            for (const ClipFrame &entry : findByName(ui.project().clips, name)->frames)
                names << test::qText(ui.project().frame(entry.frame)->name);
            return names.join(' ');
        };
        ui.click("Per row");
        QCOMPARE(shown("row1"), "s_0 s_1 s_2");
        QCOMPARE(shown("row2"), "s_3 s_4");
        Driver::click(ui.canvas(), ui.at(24, 24));
        for (const int x : {8, 40})
            Driver::click(ui.canvas(), ui.at(x, 8), Qt::ControlModifier);
        ui.click("New clip");
        QCOMPARE(shown("clip"), "s_4 s_0 s_2");
    }

    void aFrameOfTheClipIsDeletedFromItsMenuOrOnTheTimeline()
    {
        Slicer ui(test::stripImage(4), "Clips");
        auto *strip = ui.find<ClipStrip>("Frames of the clip");
        Driver::click(strip, strip->cardRect(0).center());
        ui.chooseFromContextMenu(strip, strip->cardRect(2).center(), "Delete");
        auto *lane = ui.find<TimeCanvas>("Frames in time");
        Driver::click(lane, {lane->axis().toX(0.15), 15});
        Driver::press(Qt::Key_Delete);
        QCOMPARE(ui.document.clip()->frames.size(), 2);
        QCOMPARE(ui.document.clip()->frames[0].frame, ui.frames()[0].id);
        QCOMPARE(ui.document.clip()->frames[1].frame, ui.frames()[3].id);

        ui.workspace.commands[Command::DeleteClip]->trigger();
        VERIFY_MENTIONS(ui.status(), "were removed from: s.");
    }

    void thePointsTabLeavesAHiddenSelectionAlone()
    {
        Slicer ui(test::stripImage(4), "Clips");
        ui.transport.setPlaying(false);
        Driver::click(ui.canvas(), ui.at(8, 8));
        const Frame first = ui.frames()[0];
        ui.click("Points");
        auto *strip = ui.find<ClipStrip>("Frames of the clip");
        Driver::click(strip, strip->cardRect(2).center());
        ui.choose("Apply To", "the selected");
        ui.choose("Pivot presets", "Top Left");
        ui.enter("Frame name", "attack");
        QCOMPARE(ui.frames()[2].pivot, (Vec2{0, 0}));
        QCOMPARE(ui.frames()[2].name, "attack");
        QVERIFY(ui.frames()[0] == first);
    }

    void pivotsPointsAndBoxesAreDragged()
    {
        Slicer ui(test::stripImage(4), "Points");
        auto *frame = ui.find<FrameCanvas>("Frame");
        const auto at = [frame](double x, double y) { return frame->rectOf({{x, y}}).topLeft(); };
        ui.choose("Apply To", "the sheet");
        ui.choose("Pivot presets", "Bottom Left");
        QCOMPARE(ui.frames()[3].pivot, (Vec2{0, 16}));
        ui.choose("Apply To", "this frame");
        VERIFY_DRAG(ui, frame, at(0, 16), at(2, 13));
        QCOMPARE(ui.frames()[0].pivot, (Vec2{2, 13}));
        QCOMPARE(ui.frames()[1].pivot, (Vec2{0, 16}));

        ui.click("+ Point");
        Driver::typeLine("hand");
        const QWidget *name = ui.find("Point or Box Name");
        QTRY_VERIFY(name->width() > name->fontMetrics().horizontalAdvance("hand") + 20);
        QVERIFY(!name->geometry().intersects(ui.find("Remove Point or Box")->geometry()));
        Driver::press(Qt::Key_PageDown);
        VERIFY_DRAG(ui, frame, frame->rectOf({ui.frames()[1].points.at(0).position}).topLeft(), at(14, 3));
        QCOMPARE(ui.frames()[1].points.at(0).name, "hand");
        QCOMPARE(ui.frames()[1].points.at(0).position, (Vec2{14, 3}));
        QCOMPARE(ui.frames()[0].points.at(0).position, (Vec2{8, 8}));

        ui.click("+ Box");
        Driver::typeLine("hurt");
        VERIFY_DRAG(ui, frame, at(12, 12), at(15, 10));
        QCOMPARE(ui.frames()[1].boxes.at(0).size, (Vec2{11, 6}));
        ui.click("Remove Point or Box");
        QVERIFY(ui.frames()[1].boxes.empty());
    }
};

FLIPTWEEN_SUITE(SlicerTest)
#include "slicer_test.moc"
