#include "authoring/slice/cut.h"
#include "authoring/slice/grid.h"
#include "tests/authoring/pictures.h"
#include "tests/support/dice.h"
#include "tests/support/suite.h"

using namespace fliptween;
using namespace fliptween::test;

class GridTest : public QObject {
    Q_OBJECT

    /// Such as `0+8 8+7`: where each column starts, and its width.
    static QString columnsOf(const Grid &grid, QSize region)
    {
        QStringList columns;
        for (int i = 0; i < gridCount(grid, region).x; ++i)
            columns << QString("%1+%2").arg(gridCell(grid, region, i, 0).x).arg(gridCell(grid, region, i, 0).width);
        return columns.join(' ');
    }

private Q_SLOTS:
    void countsCellsUnderMarginAndSpacing()
    {
        const Grid grid{{10, 8}, {2, 1}, {3, 4}};
        QCOMPARE(gridCount(grid, {38, 21}), (PixelPair{3, 2}));
        QCOMPARE(gridCount(grid, {37, 20}), (PixelPair{2, 1}));
        QCOMPARE(gridCell(grid, {38, 21}, 2, 1), (PixelRect{28, 13, 10, 8}));
    }

    void aCountThatDividesEvenlyIsOnlyACell()
    {
        // With a margin at the near sides only, and all round.
        const Grid gaps{{}, {2, 1}, {3, 4}};
        QCOMPARE(gridWithCount(gaps, {38, 21}, {3, 2}), (Grid{{10, 8}, {2, 1}, {3, 4}}));
        QCOMPARE(gridWithCount(gaps, {40, 22}, {3, 2}), (Grid{{10, 8}, {2, 1}, {3, 4}}));
    }

    void aFractionalPitchIsRoundedAtEachCut()
    {
        // The cuts are at 33.3 and 66.7.
        const Grid grid = gridWithCount({}, {100, 20}, {3, 1});
        QCOMPARE(grid.cell, (PixelPair{34, 20}));
        QCOMPARE(columnsOf(grid, {100, 20}), "0+33 33+34 67+33");
        // 110 less two margins of 3 and two gaps of 2 is the same 100.
        QCOMPARE(columnsOf(gridWithCount({{}, {3, 0}, {2, 0}}, {110, 20}, {3, 1}), {110, 20}), "3+33 38+34 74+33");
    }

    void anyCountCoversItsRegionWithinAPixelOfEachExactCut()
    {
        for (int seed = 0; seed < 500; ++seed) {
            Dice dice(seed);
            const int rows = dice.roll(1, 40);
            const QSize region(7, dice.roll(rows, 2000));
            const Grid grid = gridWithCount({}, region, {1, rows});
            QCOMPARE(gridCount(grid, region), (PixelPair{1, rows}));
            QCOMPARE(grid.count.has_value(), region.height() % rows != 0);
            int end = 0;
            for (int row = 0; row < rows; ++row) {
                const PixelRect cell = gridCell(grid, region, 0, row);
                QCOMPARE(cell.y, end);
                QVERIFY(std::abs(cell.y * rows - row * region.height()) < rows);
                QVERIFY(cell.height > 0 && cell.height <= grid.cell.y);
                end += cell.height;
            }
            QCOMPARE(end, region.height());
        }
    }

    void aCountOnOneAxisLeavesTheOther()
    {
        const Grid grid = gridWithCount({{8, 8}}, {100, 20}, {3, 0});
        QCOMPARE(gridCell(grid, {100, 20}, 1, 1), (PixelRect{33, 8, 34, 8}));
        QCOMPARE(gridWithCount(grid, {100, 20}, {4, 0}), (Grid{{25, 8}}));
    }

    void aLastCellThatLacksOnePixelCanBeKept()
    {
        const Grid plain{{8, 8}};
        const Grid grid = gridWithShortCells(plain, {31, 20});
        QCOMPARE(columnsOf(grid, {31, 20}), "0+8 8+8 16+8 24+7");
        QCOMPARE(gridCell(grid, {31, 20}, 0, 1), (PixelRect{0, 8, 8, 8}));
        QCOMPARE(gridWithShortCells(plain, {30, 20}), plain);
        // The image is mended, and then extended.
        QCOMPARE(columnsOf(grid, {32, 20}), "0+8 8+8 16+8 24+8");
        QCOMPARE(columnsOf(grid, {40, 20}), "0+8 8+8 16+8 24+8 32+8");
    }

    void aGridWithoutACountCutsAsTheFirstReleaseDid() { QCOMPARE(columnsOf({{8, 8}}, {31, 8}), "0+8 8+8 16+8"); }

    void narrowCellsGiveFramesOfTheFullSize()
    {
        QImage image = blankImage(100, 20);
        image.fill(Qt::red);
        const std::vector<Frame> frames = cutFrames(image, {{gridWithCount({}, image.size(), {3, 1})}});
        QCOMPARE(frames.size(), 3U);
        for (const Frame &frame : frames) {
            QCOMPARE(frame.fullSize(), (PixelPair{34, 20}));
            QCOMPARE(frame.pivot, (Vec2{17, 20}));
        }
    }

    void blankCellsGiveNoFrameButFaintOnesDo()
    {
        QImage image = blankImage(16, 16);
        image.setPixel(9, 2, 0x01000000);
        image.setPixel(0, 13, 0xff000000);
        const std::vector<PixelRect> cells = drawnCells(image, {{8, 8}});
        QCOMPARE(cells, (std::vector<PixelRect>{{8, 0, 8, 8}, {0, 8, 8, 8}}));
        COMPARE_POINT(feetOf(image, cells), 4, 6);
    }
};

FLIPTWEEN_SUITE(GridTest)

#include "grid_test.moc"
