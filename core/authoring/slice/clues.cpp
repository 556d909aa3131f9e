#include "authoring/slice/clues.h"

#include <algorithm>

namespace fliptween {
namespace {

// scripts/fit-detector writes these numbers, and keeps the sign of each. Give a new clue the weight 0.
// clang-format off
constexpr auto weightTable = std::to_array<ClueWeight>({
    {Clue::Divided, "Divided", -0.5},
    {Clue::Spaced, "Spaced", -2.1},
    {Clue::Padded, "Padded", -0.7},
    {Clue::Loose, "Loose", -6.4},
    {Clue::Short, "Short", -4},
    {Clue::Gaps, "Gaps", -1.7},
    {Clue::LostInk, "LostInk", -4.6},
    {Clue::CutInk, "CutInk", -4.7},
    {Clue::Valleys, "Valleys", 0.1},
    {Clue::Seams, "Seams", 1.6},
    {Clue::Divisible, "Divisible", -2.2},
    {Clue::Periodicity, "Periodicity", 4.1},
    {Clue::FinerPeriodicity, "FinerPeriodicity", -2.8},
    {Clue::BlankStrips, "BlankStrips", -4.2},
    {Clue::Alternation, "Alternation", -2.1},
    {Clue::Correlation, "Correlation", 7},
    {Clue::OnPeak, "OnPeak", 1.6},
    {Clue::OffPeak, "OffPeak", -2.4},
    {Clue::FinerCorrelation, "FinerCorrelation", -7.8},
    {Clue::MultipleOfEight, "MultipleOfEight", 1.2},
    {Clue::PowerOfTwo, "PowerOfTwo", 2.1},
    {Clue::Tiny, "Tiny", -1.8},
    {Clue::Table, "Table", 2},
    {Clue::OneAxisOnly, "OneAxisOnly", -6.3},
    {Clue::Square, "Square", 2.8},
    {Clue::Tall, "Tall", -1.7},
    {Clue::Wide, "Wide", -2.3},
    {Clue::SameGaps, "SameGaps", 2.8},
    {Clue::OtherGaps, "OtherGaps", -6.5},
    {Clue::Hinted, "Hinted", 11},
    {Clue::SplitFigure, "SplitFigure", -0.6},
    {Clue::SplitSolid, "SplitSolid", -1.8},
    {Clue::FewCells, "FewCells", 1},
    {Clue::FewPieces, "FewPieces", -2},
    {Clue::FewUneven, "FewUneven", -0.8},
    {Clue::Straddling, "Straddling", -2.1},
    {Clue::Crowding, "Crowding", -6.3},
    {Clue::PatchCount, "PatchCount", -1.9},
    {Clue::SizeSpread, "SizeSpread", -1.7},
    {Clue::BlankCells, "BlankCells", -4.6},
    {Clue::Jitter, "Jitter", -5},
    {Clue::Drift, "Drift", -5},
    {Clue::OffCentre, "OffCentre", -4.5},
    {Clue::Islands, "Islands", -0.7},
    {Clue::IslandSizeSpread, "IslandSizeSpread", -3},
    {Clue::Sparseness, "Sparseness", -7},
});
// clang-format on

constexpr bool hasOneRow(const ClueWeight &row)
{
    return std::ranges::count(weightTable, row.clue, &ClueWeight::clue) == 1;
}
static_assert(weightTable.size() == static_cast<std::size_t>(Clue::Count)
                  && std::ranges::all_of(weightTable, hasOneRow),
              "each clue needs one row");

} // namespace

std::span<const ClueWeight> clueWeights()
{
    return weightTable;
}

double Evidence::score() const
{
    double sum = 0;
    for (const ClueWeight &row : weightTable)
        sum += row.weight * (*this)[row.clue];
    return sum;
}

} // namespace fliptween
