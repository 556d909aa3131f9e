#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string_view>

namespace fliptween {

/// The features of a logistic model that ranks the ways to cut a sheet; see docs/detection.md.
/// A "strip" is a column or a row of cells, "ink" is alpha, and a "patch" is a connected component.
enum class Clue {
    // Of one axis. A grid has the sum of its two.
    Divided,          ///< There is more than one drawn strip.
    Spaced,           ///< A margin or a spacing makes the cells fit.
    Padded,           ///< The cells end early, in a sheet whose size is a power of two.
    Loose,            ///< The cells end early, for no known reason.
    Short,            ///< The last cell lacks one pixel.
    Gaps,             ///< The logarithm of the margin or the spacing.
    LostInk,          ///< Ink outside the cells.
    CutInk,           ///< Ink that the cuts pass through.
    Valleys,          ///< How unlikely it is that cuts meet so little ink by chance.
    Seams,            ///< Colours change at the cuts more than beside them, as where tiles touch.
    Divisible,        ///< Clean cuts or seams would divide the strips again, into equal amounts of ink.
    Periodicity,      ///< The strips have their edges at the same places.
    FinerPeriodicity, ///< Their halves or their thirds do too.
    BlankStrips,      ///< The share of strips that are blank though later ones are drawn.
    Alternation,      ///< Odd and even strips differ in colours or in ink, as the halves of a figure do.
    Correlation,      ///< Edges recur one pitch away, more than at other distances.
    OnPeak,           ///< They recur better at the pitch than just beside it.
    OffPeak,          ///< They recur better just beside the pitch.
    FinerCorrelation, ///< They recur at a fraction of the pitch.
    MultipleOfEight,  ///< The cell's side is a multiple of 8.
    PowerOfTwo,       ///< The cell's side is a power of two.
    Tiny,             ///< How far the cell's side is under 12.
    // Of a grid.
    Table,       ///< There are several columns and several rows.
    OneAxisOnly, ///< There are, but edges recur along one axis only.
    Square,      ///< The cells are square.
    Tall,        ///< The logarithm of their height over their width, if positive.
    Wide,        ///< The logarithm of their width over their height, if positive.
    SameGaps,    ///< Both axes have the same margin and spacing, not 0.
    OtherGaps,   ///< The axes differ in margin or spacing.
    Hinted,      ///< The file's name or the character's other sheets suggest this cell.
    FewCells,    ///< Two over the number of cells, if there are several.
    FewPieces,   ///< `FewCells` if the sheet is one patch, whose halves may look like two frames.
    FewUneven,   ///< `FewCells` for each axis that is not divided evenly: some gap fits any two figures.
    // Of the figures in a grid's cells. These are weighed last, so their weights must not be positive.
    Straddling, ///< The share of the patches that cuts pass through.
    Crowding,   ///< The share of the area of a cell's patches that is not its largest patch's.
    PatchCount, ///< The logarithm of the number of patches in a cell, each counting by its size.
    SizeSpread, ///< The deviation of the logarithms of the figures' sizes.
    BlankCells, ///< The share of cells that are blank though later ones in their row are drawn.
    Jitter,     ///< How far figures stray from a common place in their cells.
    Drift,      ///< How far that place moves from the first strip to the last.
    OffCentre,  ///< How far that place is from the middle of the cell.
    // Of islands.
    Islands,          ///< Always 1.
    IslandSizeSpread, ///< The deviation of the logarithms of their sizes.
    Sparseness,       ///< How little of the sheet their bounds cover.
    Count
};

struct ClueWeight {
    Clue clue;
    /// By which scripts/fit-detector knows it.
    std::string_view name;
    /// What one unit of the clue adds to the logarithm of the odds.
    double weight;
};

/// A row for each clue, in any order.
std::span<const ClueWeight> clueWeights();

/// How strongly each clue is present: 0 for not at all, and about 1 for plainly.
class Evidence {
public:
    double &operator[](Clue clue) { return m_amounts[static_cast<std::size_t>(clue)]; }
    double operator[](Clue clue) const { return m_amounts[static_cast<std::size_t>(clue)]; }

    Evidence &operator+=(const Evidence &other)
    {
        for (std::size_t i = 0; i < m_amounts.size(); ++i)
            m_amounts[i] += other.m_amounts[i];
        return *this;
    }

    /// The natural logarithm of the odds, up to a constant.
    double score() const;

private:
    std::array<double, static_cast<std::size_t>(Clue::Count)> m_amounts = {};
};

} // namespace fliptween
