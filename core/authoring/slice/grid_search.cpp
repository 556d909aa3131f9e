#include "authoring/slice/grid_search.h"

#include "authoring/slice/axis.h"
#include "authoring/slice/grid.h"
#include "runtime/model/limits.h"

#include <cmath>
#include <map>

namespace fliptween {
namespace {

/// Whether one connected component holds nine tenths of the area of all.
bool isOnePatch(const std::vector<PixelRect> &patches)
{
    std::int64_t all = 0;
    std::int64_t largest = 0;
    for (const PixelRect &patch : patches) {
        all += areaOf(patch);
        largest = std::max(largest, areaOf(patch));
    }
    return largest * 10 > all * 9;
}

/// Pairs the ways to cut each axis, and weighs the grids.
class GridSearch {
public:
    GridSearch(const Pixels &pixels, const Silhouette &drawn, std::array<Profile, 2> profiles,
               const std::vector<PixelRect> &patches, std::vector<PixelPair> hinted)
        : m_across(pixels, drawn, Qt::Horizontal, std::move(profiles[0])),
          m_down(pixels, drawn, Qt::Vertical, std::move(profiles[1])), m_patches(patches), m_hinted(std::move(hinted)),
          m_isOnePatch(isOnePatch(patches))
    {}

    std::vector<Candidate> run(const Progress &progress)
    {
        std::vector<int> widths;
        std::vector<int> heights;
        for (const PixelPair cell : m_hinted) {
            widths.push_back(cell.x);
            heights.push_back(cell.y);
        }
        const std::vector<Strips> allColumns = m_across.shortlist(widths, progress.part(0, 3));
        const std::vector<Strips> allRows = m_down.shortlist(heights, progress.part(1, 3));
        for (const Strips &columns : allColumns) {
            for (const Strips &rows : allRows)
                add(columns, rows);
            if (const std::optional<Strips> rows = squareWith(columns, m_down))
                add(columns, *rows);
        }
        for (const Strips &rows : allRows) {
            if (const std::optional<Strips> columns = squareWith(rows, m_across))
                add(*columns, rows);
        }
        return withFigures(progress.part(2, 3));
    }

private:
    struct Pair {
        Candidate candidate;
        PixelPair count;
    };

    /// The figures are costly to weigh and can only count against a grid, so grids that are far
    /// behind already are left out, once there are enough runners-up.
    std::vector<Candidate> withFigures(const Progress &progress)
    {
        std::vector<Candidate> candidates;
        double best = -HUGE_VAL;
        for (auto &[score, pair] : m_pairs) {
            progress.report(candidates.size(), m_pairs.size());
            if (candidates.size() >= 60 && score < best - 10 && pair.count != PixelPair{1, 1})
                continue;
            pair.candidate.evidence += weighFigures(m_patches, std::get<Grid>(pair.candidate.method), pair.count);
            best = std::max(best, pair.candidate.evidence.score());
            candidates.push_back(pair.candidate);
        }
        return candidates;
    }

    /// The strips of the other axis that make square cells with the same gaps. That axis may be too short
    /// for them to reach its own shortlist.
    static std::optional<Strips> squareWith(Strips strips, SheetAxis &other)
    {
        const Profile &profile = other.profile();
        strips.fit = fitOf(strips, profile);
        if (profile.isPlain() || strips.lostInk(profile) > 0.001)
            return {};
        return other.weighed(strips);
    }

    void add(const Strips &columns, const Strips &rows)
    {
        const PixelPair count{columns.count(m_across.profile()), rows.count(m_down.profile())};
        if (std::int64_t{count.x} * count.y > static_cast<std::int64_t>(limits::frames))
            return;
        const Grid grid = gridOf(columns, rows);
        Evidence evidence = columns.evidence;
        evidence += rows.evidence;
        const bool isWhole = count == PixelPair{1, 1};
        const bool isHinted = std::ranges::find(m_hinted, grid.cell) != m_hinted.end();
        if (isWhole && !isHinted && grid.cell != PixelPair{m_across.profile().length(), m_down.profile().length()})
            return;
        const bool hasSameGaps = columns.margin == rows.margin && columns.spacing == rows.spacing;
        const bool hasGaps = columns.margin + columns.spacing > 0;
        const bool isTable = count.x > 1 && count.y > 1;
        const auto [weaker, stronger] = std::minmax(
            {std::max(0.0, columns.evidence[Clue::Correlation]), std::max(0.0, rows.evidence[Clue::Correlation])});
        const double widening = std::clamp(std::log(static_cast<double>(grid.cell.x) / grid.cell.y), -2.0, 2.0);
        evidence[Clue::Table] = isTable;
        evidence[Clue::OneAxisOnly] = isTable ? std::max(0.0, stronger - 3 * weaker) : 0;
        evidence[Clue::Square] = grid.cell.x == grid.cell.y;
        evidence[Clue::Tall] = std::max(0.0, -widening);
        evidence[Clue::Wide] = std::max(0.0, widening);
        evidence[Clue::SameGaps] = hasSameGaps && hasGaps;
        evidence[Clue::OtherGaps] = !hasSameGaps && isTable;
        evidence[Clue::Hinted] = isHinted;
        if (!isWhole)
            weighDivision(evidence, count);
        m_pairs.emplace(evidence.score(), Pair{{grid, evidence}, count});
    }

    /// For a grid of several cells.
    void weighDivision(Evidence &evidence, PixelPair count) const
    {
        const double few = 2.0 / (count.x * count.y);
        evidence[Clue::FewCells] = few;
        evidence[Clue::FewPieces] = m_isOnePatch ? few : 0;
        evidence[Clue::FewUneven] =
            few * (evidence[Clue::Spaced] + evidence[Clue::Padded] + evidence[Clue::Loose] + evidence[Clue::Short]);
    }

    Grid gridOf(Strips columns, Strips rows) const
    {
        shareMargin(columns, rows, m_down.profile());
        shareMargin(rows, columns, m_across.profile());
        // Blank borders belong to the cell where cells divide the sheet evenly.
        const bool isHinted = std::ranges::find(m_hinted, PixelPair{columns.cell, rows.cell}) != m_hinted.end();
        if (!isHinted && (columns.fit != Strips::Fit::Even || rows.fit != Strips::Fit::Even)) {
            const Strips tightColumns = tightened(columns, m_across.profile());
            const Strips tightRows = tightened(rows, m_down.profile());
            if (tightColumns.spacing == tightRows.spacing && tightColumns.margin == tightRows.margin) {
                columns = tightColumns;
                rows = tightRows;
            }
        }
        const Grid grid{{columns.cell, rows.cell}, {columns.margin, rows.margin}, {columns.spacing, rows.spacing}};
        const bool isShort = columns.fit == Strips::Fit::Short || rows.fit == Strips::Fit::Short;
        return isShort ? gridWithShortCells(grid, {m_across.profile().length(), m_down.profile().length()}) : grid;
    }

    /// A single row has the margin of its columns, if that is blank; and the other way round.
    static void shareMargin(const Strips &from, Strips &single, const Profile &profile)
    {
        const int length = profile.length();
        if (from.fit == Strips::Fit::Spaced && single.cell == length && 2 * from.margin < length
            && profile.ink(0, from.margin) + profile.ink(length - from.margin, length) == 0)
            single = {length - 2 * from.margin, from.margin, from.margin > 0 ? from.spacing : 0, from.fit};
    }

    SheetAxis m_across;
    SheetAxis m_down;
    const std::vector<PixelRect> &m_patches;
    std::vector<PixelPair> m_hinted;
    bool m_isOnePatch;
    std::multimap<double, Pair, std::greater<>> m_pairs;
};

} // namespace

std::vector<Candidate> weighGrids(const Pixels &pixels, const Silhouette &drawn, const std::vector<PixelRect> &patches,
                                  std::vector<PixelPair> hintedCells, const Progress &progress)
{
    std::array<Profile, 2> profiles = Profile::measure(pixels, drawn, progress.part(0, 2));
    return GridSearch(pixels, drawn, std::move(profiles), patches, std::move(hintedCells)).run(progress.part(1, 2));
}

} // namespace fliptween
