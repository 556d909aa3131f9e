#include "authoring/slice/clues.h"

#include <utility>

namespace fliptween {
namespace {

/// What one unit of each clue adds to the logarithm of the odds.
constexpr auto clueWeights = std::to_array<std::pair<Clue, double>>({
    {Clue::Divided, 0.5},     {Clue::Framed, -2.3},      {Clue::Padded, 0},         {Clue::Loose, -4.7},
    {Clue::Gaps, -0.6},       {Clue::LostInk, -6.2},     {Clue::CutInk, -6.2},      {Clue::Valleys, 0.8},
    {Clue::Rhythm, 2.7},      {Clue::EmptyStrips, -4.2}, {Clue::Alternation, -2.7}, {Clue::Echo, 6.9},
    {Clue::SharpEcho, 2.5},   {Clue::NearMiss, -1.5},    {Clue::FinerEcho, -8.3},   {Clue::RoundSize, 1.1},
    {Clue::PowerSize, 0.9},   {Clue::Tiny, -3.5},        {Clue::BothWays, 1.5},     {Clue::OneSided, -4.8},
    {Clue::Square, 2.3},      {Clue::Tall, -0.5},        {Clue::Wide, -1.4},        {Clue::SameGaps, 1.9},
    {Clue::OtherGaps, -6.7},  {Clue::Straddling, -0.3},  {Clue::Crowding, -7.5},    {Clue::Company, -2},
    {Clue::Unevenness, -1},   {Clue::Holes, -4.5},       {Clue::Wandering, -7.9},   {Clue::Drift, -7.2},
    {Clue::OffCentre, -2.5},  {Clue::Hinted, 8},         {Clue::Irregular, 0.8},    {Clue::Variety, -3.5},
    {Clue::Sparseness, -9.5},
});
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
