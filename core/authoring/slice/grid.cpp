#include "authoring/slice/grid.h"

#include "authoring/files/text.h"
#include "runtime/model/limits.h"

#include <array>

namespace fliptween {
namespace {

bool isDrawn(const QImage &image, int x, int y)
{
    return qAlpha(reinterpret_cast<const QRgb *>(image.constScanLine(y))[x]) > 0;
}

/// Rows from the cell's top down to its last visible pixel; 0 if it has none.
int drawnHeight(const QImage &image, PixelRect cell)
{
    for (int y = cell.height; y-- > 0;) {
        for (int x = 0; x < cell.width; ++x) {
            if (isDrawn(image, cell.x + x, cell.y + y))
                return y + 1;
        }
    }
    return 0;
}

/// The columns of a grid in its region, or the rows.
struct GridAxis {
    int length;
    int cell;
    int margin;
    int spacing;
    /// 0 if the grid has none.
    int count;

    /// What is left for `cells` cells between the gaps, with the margin at `sides` sides.
    std::int64_t room(int cells, int sides) const
    {
        return length - sides * margin - std::int64_t{cells - 1} * spacing;
    }

    /// The far side may have the margin too, or not. It does unless only the other reading divides evenly.
    std::int64_t roomToDivide(int cells) const
    {
        return room(cells, room(cells, 2) % cells != 0 && room(cells, 1) % cells == 0 ? 1 : 2);
    }

    int cellFor(int cells) const
    {
        return static_cast<int>(std::max<std::int64_t>(1, (roomToDivide(cells) + cells - 1) / cells));
    }

    int wholeCells() const { return std::max(0, (length - margin + spacing) / (cell + spacing)); }
    bool lacksOnePixel(int cells) const { return cell > 1 && std::int64_t{cells} * cell == room(cells, 1) + 1; }
    bool isFractional() const
    {
        return count > 0 && roomToDivide(count) > count && roomToDivide(count) % count != 0 && cell == cellFor(count)
               && !lacksOnePixel(count);
    }
    bool usesCount() const { return isFractional() || (count > 0 && lacksOnePixel(count)); }
    int cells() const { return usesCount() ? count : wholeCells(); }

    int start(int index) const
    {
        if (!isFractional())
            return margin + index * (cell + spacing);
        return margin + index * spacing + static_cast<int>((index * roomToDivide(count) + count / 2) / count);
    }

    int size(int index) const
    {
        return usesCount() ? std::min(start(index + 1) - spacing, length) - start(index) : cell;
    }
};

std::array<GridAxis, 2> axesOf(const Grid &grid, QSize region)
{
    const PixelPair count = grid.count.value_or(PixelPair{});
    return {{{region.width(), grid.cell.x, grid.margin.x, grid.spacing.x, count.x},
             {region.height(), grid.cell.y, grid.margin.y, grid.spacing.y, count.y}}};
}

/// A count that changes nothing is left out, as it would raise the project's format version.
Grid withAxes(Grid grid, const std::array<GridAxis, 2> &axes)
{
    const auto &[x, y] = axes;
    grid.cell = {x.cell, y.cell};
    grid.count.reset();
    if ((x.usesCount() || y.usesCount()) && x.cells() > 0 && y.cells() > 0)
        grid.count = PixelPair{x.cells(), y.cells()};
    return grid;
}

} // namespace

PixelPair gridCount(const Grid &grid, QSize region)
{
    const auto [x, y] = axesOf(grid, region);
    return {x.cells(), y.cells()};
}

PixelRect gridCell(const Grid &grid, QSize region, int column, int row)
{
    const auto [x, y] = axesOf(grid, region);
    return {x.start(column), y.start(row), x.size(column), y.size(row)};
}

Grid gridWithCount(Grid grid, QSize region, PixelPair count)
{
    std::array axes = axesOf(grid, region);
    const auto divide = [](GridAxis &axis, int cells) {
        if (cells > 0) {
            axis.cell = axis.cellFor(cells);
            axis.count = cells;
        }
    };
    divide(axes[0], count.x);
    divide(axes[1], count.y);
    return withAxes(std::move(grid), axes);
}

Grid gridWithShortCells(Grid grid, QSize region)
{
    std::array axes = axesOf(grid, region);
    for (GridAxis &axis : axes) {
        const int cells = axis.wholeCells() + 1;
        axis.count = axis.cell >= smallestShortCell && axis.lacksOnePixel(cells) ? cells : 0;
    }
    return withAxes(std::move(grid), axes);
}

std::vector<PixelRect> drawnCells(const QImage &image, const Grid &grid, std::optional<PixelRect> region)
{
    const PixelRect area = region.value_or(PixelRect{0, 0, image.width(), image.height()});
    const PixelPair count = gridCount(grid, {area.width, area.height});
    if (count.x == 0 || count.y == 0) {
        fail((region ? Text::tr("no cell of %1 × %2 fits in the region, which is %3 × %4")
                     : Text::tr("no cell of %1 × %2 fits in the image, which is %3 × %4"))
                 .arg(grid.cell.x)
                 .arg(grid.cell.y)
                 .arg(area.width)
                 .arg(area.height));
    }
    std::vector<PixelRect> cells;
    for (int row = 0; row < count.y; ++row) {
        for (int column = 0; column < count.x; ++column) {
            PixelRect cell = gridCell(grid, {area.width, area.height}, column, row);
            cell.x += area.x;
            cell.y += area.y;
            if (drawnHeight(image, cell) > 0)
                cells.push_back(cell);
        }
        if (cells.size() > limits::frames)
            fail(Text::tr("cells of %1 × %2 would make more than %3 frames")
                     .arg(grid.cell.x)
                     .arg(grid.cell.y)
                     .arg(limits::frames));
    }

    return cells;
}

Vec2 feetOf(const QImage &image, const std::vector<PixelRect> &cells)
{
    PixelPair feet;
    for (const PixelRect &cell : cells)
        feet = {std::max(feet.x, cell.width / 2), std::max(feet.y, drawnHeight(image, cell))};
    return feet.toVec2();
}

} // namespace fliptween
