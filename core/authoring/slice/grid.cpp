#include "authoring/slice/grid.h"

#include "authoring/files/text.h"
#include "runtime/model/limits.h"

#include <span>

namespace fliptween {
namespace {

/// Pixels. Finer grids that cut nothing are far more often the gaps inside one sprite.
constexpr int smallestDetectedCell = 6;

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

/// Along one axis: the visible pixels on each line, and how many touch one on the line before.
struct Profile {
    std::vector<int> ink;
    std::vector<int> joined;

    explicit Profile(int size) : ink(static_cast<std::size_t>(size)), joined(ink) {}

    void count(int line, bool touches)
    {
        ++ink[static_cast<std::size_t>(line)];
        joined[static_cast<std::size_t>(line)] += touches ? 1 : 0;
    }

    /// Cuts pass between sprites, and no strip is empty but trailing ones.
    bool allows(std::size_t pitch) const
    {
        const int most = std::ranges::max(joined);
        bool sawEmpty = false;
        for (std::size_t start = 0; start < ink.size(); start += pitch) {
            const bool empty = std::ranges::max(std::span(ink).subspan(start, pitch)) == 0;
            if (joined[start] * 12 > most || (sawEmpty && !empty))
                return false;
            sawEmpty = sawEmpty || empty;
        }
        return std::ranges::any_of(std::span(ink).subspan(pitch), [](int n) { return n > 0; });
    }

    int finestPitch() const
    {
        for (std::size_t pitch = smallestDetectedCell; pitch < ink.size(); ++pitch) {
            if (ink.size() % pitch == 0 && allows(pitch))
                return static_cast<int>(pitch);
        }
        return static_cast<int>(ink.size());
    }
};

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

std::vector<PixelRect> drawnCells(const QImage &image, const Grid &grid)
{
    const PixelPair count = gridCount(grid, image.size());
    if (count.x == 0 || count.y == 0) {
        fail(Text::tr("no cell of %1 × %2 fits in the image, which is %3 × %4")
                 .arg(grid.cell.x)
                 .arg(grid.cell.y)
                 .arg(image.width())
                 .arg(image.height()));
    }
    std::vector<PixelRect> cells;
    for (int row = 0; row < count.y; ++row) {
        for (int column = 0; column < count.x; ++column) {
            if (const PixelRect cell = gridCell(grid, column, row); drawnHeight(image, cell) > 0)
                cells.push_back(cell);
        }
        if (cells.size() > limits::frames)
            fail(Text::tr("cells of %1 × %2 would make more than %3 frames")
                     .arg(grid.cell.x)
                     .arg(grid.cell.y)
                     .arg(limits::frames));
    }
    if (cells.empty())
        fail(Text::tr("every cell is transparent"));
    return cells;
}

Vec2 feetOf(const QImage &image, const std::vector<PixelRect> &cells)
{
    PixelPair feet;
    for (const PixelRect &cell : cells)
        feet = {cell.width / 2, std::max(feet.y, drawnHeight(image, cell))};
    return feet.toVec2();
}

Grid detectGrid(const QImage &image)
{
    Profile columns(image.width());
    Profile rows(image.height());
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            if (!isDrawn(image, x, y))
                continue;
            columns.count(x, x > 0 && isDrawn(image, x - 1, y));
            rows.count(y, y > 0 && isDrawn(image, x, y - 1));
        }
    }
    return {{columns.finestPitch(), rows.finestPitch()}};
}

} // namespace fliptween
