#include "authoring/slice/figures.h"

#include <cmath>

namespace fliptween {
namespace {

/// The side of a square with the same area.
double sideOf(PixelRect rect)
{
    return std::sqrt(static_cast<double>(areaOf(rect)));
}

/// What one cell holds, counted from its corner.
struct Figure {
    PixelRect bounds;
    /// Of the bounds of its patches: the sum of the areas, the sum of the sides, and the largest side.
    double all = 0;
    double sides = 0;
    double largest = 0;

    void add(PixelRect patch)
    {
        bounds = all > 0 ? boundsOfBoth(bounds, patch) : patch;
        all += static_cast<double>(areaOf(patch));
        sides += sideOf(patch);
        largest = std::max(largest, sideOf(patch));
    }
};

/// Gives each cell its part of a patch, and returns the largest part's area.
std::int64_t addToCells(PixelRect patch, const Grid &grid, PixelPair count, std::vector<Figure> &cells)
{
    const PixelPair pitch{grid.cell.x + grid.spacing.x, grid.cell.y + grid.spacing.y};
    patch.x -= grid.margin.x;
    patch.y -= grid.margin.y;
    const int lastColumn = std::min(count.x - 1, (patch.x + patch.width - 1) / pitch.x);
    const int lastRow = std::min(count.y - 1, (patch.y + patch.height - 1) / pitch.y);
    std::int64_t largest = 0;
    for (int row = std::max(0, patch.y / pitch.y); row <= lastRow; ++row) {
        for (int column = std::max(0, patch.x / pitch.x); column <= lastColumn; ++column) {
            const PixelRect part =
                commonPart({patch.x - column * pitch.x, patch.y - row * pitch.y, patch.width, patch.height},
                           {0, 0, grid.cell.x, grid.cell.y});
            if (areaOf(part) > 0)
                cells[static_cast<std::size_t>(std::int64_t{row} * count.x + column)].add(part);
            largest = std::max(largest, areaOf(part));
        }
    }
    return largest;
}

/// A standard deviation, taken as values come.
class Spread {
public:
    void add(double value)
    {
        ++m_count;
        m_sum += value;
        m_squares += value * value;
    }
    bool isEmpty() const { return m_count == 0; }
    double mean() const { return m_sum / m_count; }
    double deviation() const { return std::sqrt(std::max(0.0, m_squares / m_count - mean() * mean())); }

private:
    double m_count = 0;
    double m_sum = 0;
    double m_squares = 0;
};

/// Where the figures lie in their cells along one axis.
class FigurePositions {
public:
    void add(int strip, int start, int size)
    {
        const double middle = start + size / 2.0;
        m_strips.add(strip);
        m_starts.add(start);
        m_middles.add(middle);
        m_ends.add(start + size);
        m_products.add(strip * middle);
        m_largest = std::max(m_largest, size);
    }

    void weigh(int cell, Evidence &evidence) const
    {
        // An artist may align figures by either edge, or by the middle.
        const double straying = std::min({m_starts.deviation(), m_middles.deviation(), m_ends.deviation()});
        evidence[Clue::Jitter] += std::sqrt(straying / m_largest);
        evidence[Clue::OffCentre] += std::abs(2 * m_middles.mean() / cell - 1);
        const double covariance = m_products.mean() - m_strips.mean() * m_middles.mean();
        if (m_strips.deviation() > 0)
            evidence[Clue::Drift] += std::sqrt(std::abs(covariance) / m_strips.deviation() / cell);
    }

private:
    Spread m_strips;
    Spread m_starts;
    Spread m_middles;
    Spread m_ends;
    Spread m_products;
    int m_largest = 1;
};

double blankShareOf(const std::vector<Figure> &cells, int columns)
{
    double holes = 0;
    for (auto row = cells.begin(); row != cells.end(); row += columns) {
        int blank = 0;
        for (auto cell = row; cell != row + columns; ++cell) {
            if (cell->all == 0)
                ++blank;
            else
                holes += std::exchange(blank, 0);
        }
    }
    return holes / static_cast<double>(cells.size());
}

/// How many patches are figures rather than specks: those with at least a quarter of the typical side.
/// That is the median weighted by side, so that neither many specks nor one backdrop can set it.
std::size_t figuresAmong(const std::vector<PixelRect> &patches)
{
    std::vector<double> sides;
    double half = 0;
    for (const PixelRect &patch : patches)
        half += sides.emplace_back(sideOf(patch)) / 2;
    std::ranges::sort(sides, std::greater());
    auto typical = sides.begin();
    while (typical != sides.end() && (half -= *typical) > 0)
        ++typical;
    return static_cast<std::size_t>(std::ranges::count_if(sides, [&](double side) { return side * 4 >= *typical; }));
}

} // namespace

Evidence weighFigures(const std::vector<PixelRect> &patches, const Grid &grid, PixelPair count)
{
    std::vector<Figure> cells(static_cast<std::size_t>(std::int64_t{count.x} * count.y));
    double all = 0;
    double straddling = 0;
    for (const PixelRect &patch : patches) {
        const auto area = static_cast<double>(areaOf(patch));
        all += area;
        // A fifth of a patch beyond the cut counts in full. Long patches are sprites that touch.
        const double beyond = area - static_cast<double>(addToCells(patch, grid, count, cells));
        if (2 * patch.width < 3 * grid.cell.x && 2 * patch.height < 3 * grid.cell.y)
            straddling += std::min(area, 5 * beyond);
    }
    Spread sizes;
    Spread crowding;
    Spread patchCount;
    FigurePositions across;
    FigurePositions down;
    for (int i = 0; i < count.x * count.y; ++i) {
        const Figure &figure = cells[static_cast<std::size_t>(i)];
        if (figure.all == 0)
            continue;
        sizes.add(std::log(sideOf(figure.bounds)));
        crowding.add(1 - figure.largest * figure.largest / figure.all);
        patchCount.add(std::log(figure.sides / figure.largest));
        across.add(i % count.x, figure.bounds.x, figure.bounds.width);
        down.add(i / count.x, figure.bounds.y, figure.bounds.height);
    }
    Evidence evidence;
    if (sizes.isEmpty())
        return evidence;
    evidence[Clue::Straddling] = std::sqrt(straddling / all);
    evidence[Clue::Crowding] = crowding.mean();
    evidence[Clue::PatchCount] = patchCount.mean();
    evidence[Clue::SizeSpread] = sizes.deviation();
    evidence[Clue::BlankCells] = std::sqrt(blankShareOf(cells, count.x));
    across.weigh(grid.cell.x, evidence);
    down.weigh(grid.cell.y, evidence);
    return evidence;
}

std::optional<Candidate> guessIslands(const Pixels &pixels, const Silhouette &drawn,
                                      const std::vector<PixelRect> &solid, const Progress &progress)
{
    Islands islands;
    std::optional<std::vector<PixelRect>> patches = drawn.patches(0, progress.part(0, 2));
    std::optional<Silhouette> withoutFaint;
    if (!patches || figuresAmong(*patches) * 5 < figuresAmong(solid) * 4 || patches->size() > 2 * solid.size()) {
        islands.threshold = faintAlpha;
        withoutFaint.emplace(pixels, faintAlpha);
        patches = solid;
    }
    // Join ever further while there are specks to gather, and stop before figures merge.
    const std::size_t figures = figuresAmong(*patches);
    for (int join = 1; join <= 16 && patches->size() > figures; join *= 2) {
        auto joined = (withoutFaint ? *withoutFaint : drawn).patches(join, progress.part(1, 2));
        if (!joined || figuresAmong(*joined) * 10 < figures * 9)
            break;
        if (joined->size() < patches->size()) {
            islands.join = join;
            patches = std::move(joined);
        }
    }
    if (patches->size() < 2)
        return {};

    Figure sheet;
    Spread sizes;
    for (const PixelRect &patch : *patches) {
        sheet.add(patch);
        sizes.add(std::log(sideOf(patch)));
    }
    Evidence evidence;
    evidence[Clue::Islands] = 1;
    evidence[Clue::IslandSizeSpread] = sizes.deviation();
    evidence[Clue::Sparseness] = std::max(0.0, 1 - sheet.all / static_cast<double>(areaOf(sheet.bounds)));
    return Candidate{islands, evidence, static_cast<int>(patches->size())};
}

} // namespace fliptween
