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
    {Clue::Short, "Short", -4.3},
    {Clue::Gaps, "Gaps", -1.7},
    {Clue::LostInk, "LostInk", -4.6},
    {Clue::CutInk, "CutInk", -4.6},
    {Clue::Valleys, "Valleys", 0.4},
    {Clue::Seams, "Seams", 1.5},
    {Clue::Divisible, "Divisible", -2.5},
    {Clue::Periodicity, "Periodicity", 4.2},
    {Clue::FinerPeriodicity, "FinerPeriodicity", -2.9},
    {Clue::BlankStrips, "BlankStrips", -4.2},
    {Clue::Alternation, "Alternation", -2.2},
    {Clue::Correlation, "Correlation", 7.1},
    {Clue::OnPeak, "OnPeak", 1.6},
    {Clue::OffPeak, "OffPeak", -2.4},
    {Clue::FinerCorrelation, "FinerCorrelation", -7.8},
    {Clue::MultipleOfEight, "MultipleOfEight", 0.9},
    {Clue::PowerOfTwo, "PowerOfTwo", 1.8},
    {Clue::Tiny, "Tiny", -1.8},
    {Clue::Table, "Table", 2.1},
    {Clue::OneAxisOnly, "OneAxisOnly", -6.4},
    {Clue::Square, "Square", 2.1},
    {Clue::Tall, "Tall", -1.6},
    {Clue::Wide, "Wide", -2},
    {Clue::SameGaps, "SameGaps", 2.8},
    {Clue::OtherGaps, "OtherGaps", -6.5},
    {Clue::Hinted, "Hinted", 11},
    {Clue::FewCells, "FewCells", 2.2},
    {Clue::FewPieces, "FewPieces", -5.9},
    {Clue::FewUneven, "FewUneven", -1},
    {Clue::Straddling, "Straddling", -2},
    {Clue::Crowding, "Crowding", -6.3},
    {Clue::PatchCount, "PatchCount", -2},
    {Clue::SizeSpread, "SizeSpread", -1.7},
    {Clue::BlankCells, "BlankCells", -4.5},
    {Clue::Jitter, "Jitter", -5.5},
    {Clue::Drift, "Drift", -5},
    {Clue::OffCentre, "OffCentre", -4.5},
    {Clue::Islands, "Islands", -0.6},
    {Clue::IslandSizeSpread, "IslandSizeSpread", -3},
    {Clue::Sparseness, "Sparseness", -6.9},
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
