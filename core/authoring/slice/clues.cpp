#include "authoring/slice/clues.h"

#include <utility>

namespace fliptween {
namespace {

/// What one unit of each clue adds to the logarithm of the odds. docs/detection.md tells how they were fitted.
/// Those of `weighFigures` must not be positive, as the search relies on that.
// clang-format off
constexpr auto clueWeights = std::to_array<std::pair<Clue, double>>({
    {Clue::Divided, -0.5},
    {Clue::Framed, -2.1},
    {Clue::Padded, -0.7},
    {Clue::Loose, -6.4},
    {Clue::Gaps, -1.7},
    {Clue::LostInk, -4.6},
    {Clue::CutInk, -4.6},
    {Clue::Valleys, 0.4},
    {Clue::Seams, 1.5},
    {Clue::Waists, -2.5},
    {Clue::Rhythm, 4.2},
    {Clue::FinerRhythm, -2.9},
    {Clue::EmptyStrips, -4.2},
    {Clue::Alternation, -2.2},
    {Clue::Echo, 7.1},
    {Clue::SharpEcho, 1.6},
    {Clue::NearMiss, -2.4},
    {Clue::FinerEcho, -7.8},
    {Clue::RoundSize, 0.9},
    {Clue::PowerSize, 1.8},
    {Clue::Tiny, -1.8},
    {Clue::BothWays, 2.1},
    {Clue::OneSided, -6.4},
    {Clue::Square, 2.1},
    {Clue::Tall, -1.6},
    {Clue::Wide, -2},
    {Clue::SameGaps, 2.8},
    {Clue::OtherGaps, -6.5},
    {Clue::Straddling, -2},
    {Clue::Crowding, -6.3},
    {Clue::Company, -2},
    {Clue::Unevenness, -1.7},
    {Clue::Holes, -4.5},
    {Clue::Wandering, -5.5},
    {Clue::Drift, -5},
    {Clue::OffCentre, -4.5},
    {Clue::Hinted, 11},
    {Clue::Irregular, -0.6},
    {Clue::Variety, -3},
    {Clue::Sparseness, -6.9},
});
// clang-format on
static_assert(clueWeights.size() == static_cast<std::size_t>(Clue::Count));

} // namespace

double Evidence::score() const
{
    double sum = 0;
    for (const auto &[clue, weight] : clueWeights)
        sum += weight * (*this)[clue];
    return sum;
}

} // namespace fliptween
