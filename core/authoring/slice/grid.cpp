#include "authoring/slice/grid.h"

#include "authoring/files/text.h"
#include "runtime/model/limits.h"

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

} // namespace

PixelPair gridCount(const Grid &grid, QSize image)
{
    const auto fit = [](int size, int cell, int margin, int spacing) {
        return std::max(0, (size - margin + spacing) / (cell + spacing));
    };
    return {fit(image.width(), grid.cell.x, grid.margin.x, grid.spacing.x),
            fit(image.height(), grid.cell.y, grid.margin.y, grid.spacing.y)};
}

PixelPair cellForCount(const Grid &grid, QSize image, PixelPair count)
{
    // The margin may be at the far side too, or not; take the reading that divides evenly.
    const auto divide = [](int size, int cells, int margin, int spacing) {
        const int room = size - margin - (cells - 1) * spacing;
        const bool onlyNearMargin = (room - margin) % cells != 0 && room % cells == 0;
        return std::max(1, (onlyNearMargin ? room : room - margin) / cells);
    };
    return {divide(image.width(), count.x, grid.margin.x, grid.spacing.x),
            divide(image.height(), count.y, grid.margin.y, grid.spacing.y)};
}

PixelRect gridCell(const Grid &grid, int column, int row)
{
    return {grid.margin.x + column * (grid.cell.x + grid.spacing.x),
            grid.margin.y + row * (grid.cell.y + grid.spacing.y), grid.cell.x, grid.cell.y};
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
            PixelRect cell = gridCell(grid, column, row);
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
        feet = {cell.width / 2, std::max(feet.y, drawnHeight(image, cell))};
    return feet.toVec2();
}

} // namespace fliptween
