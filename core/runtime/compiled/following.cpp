#include "runtime/compiled/following.h"

#include "runtime/model/limits.h"

#include <fliptween/error.h>

namespace fliptween {
namespace {

/// Uneven, so that no period or symmetry hides a bend from all of them.
constexpr std::array probes{0.0731, 0.2917, 0.5113, 0.7369, 0.9421};
/// Of the target's range. Far below the 0.001 that the format promises, as resonance magnifies it.
constexpr double pieceTolerance = 2e-5;
/// Seconds. A piece this short is taken as held: it is where a jump lies.
constexpr double shortestPiece = 2e-8;

[[noreturn]] void failTooDetailed()
{
    throw Error("its target changes too often to follow: shorten the animation or slow the curve");
}

double rangeOf(const Signal &signal, const std::vector<double> &breaks)
{
    double low = signal.at(breaks.back());
    double high = low;
    const auto include = [&](double time) {
        const double value = signal.at(time);
        low = std::min(low, value);
        high = std::max(high, value);
    };
    for (std::size_t i = 0; i + 1 < breaks.size(); ++i) {
        include(breaks[i]); // A short pulse may be over before the first probe.
        for (const double share : probes)
            include(std::lerp(breaks[i], breaks[i + 1], share));
    }
    // Never finer than the values' own precision.
    return std::max(high - low, 1e-7 * std::max({std::abs(low), std::abs(high), 1.0}));
}

void cutIntoPieces(const Signal &target, double from, double to, double tolerance, std::vector<Trail::Piece> &pieces)
{
    if (pieces.size() >= limits::followPieces)
        failTooDetailed();
    const double middle = (from + to) / 2;
    if (to - from < shortestPiece * std::max(1.0, to * 1e-3)) {
        pieces.push_back({from, {target.at(from), 0}, {}});
        return;
    }

    // The line through two points just inside, as the ends themselves may lie past a jump.
    const double inset = std::max(4 * instant, (to - from) * 1e-7);
    const double first = target.at(from + inset);
    const double slope = (target.at(to - inset) - first) / (to - from - 2 * inset);
    const MotionState line{first - slope * inset, slope};
    const bool isStraight = std::ranges::all_of(probes, [&](double share) {
        const double along = share * (to - from);
        return std::abs(target.at(from + along) - (line.value + slope * along)) <= tolerance;
    });
    if (isStraight) {
        pieces.push_back({from, line, {}});
    } else {
        cutIntoPieces(target, from, middle, tolerance, pieces);
        cutIntoPieces(target, middle, to, tolerance, pieces);
    }
}

Trail trailBehind(const Signal &target, const Follow &follow, double duration, LoopMode loop)
{
    const auto breaks = target.breaks(0, duration, limits::followPieces);
    if (!breaks)
        failTooDetailed();
    const double tolerance = pieceTolerance * rangeOf(target, *breaks);
    std::vector<Trail::Piece> pieces;
    for (std::size_t i = 0; i + 1 < breaks->size(); ++i)
        cutIntoPieces(target, (*breaks)[i], (*breaks)[i + 1], tolerance, pieces);
    if (pieces.empty())
        cutIntoPieces(target, 0, 0, tolerance, pieces);

    const MotionState given{follow.from.value_or(target.at(0)), follow.velocity.value_or(0)};
    const bool isSteady = loop == LoopMode::Loop && !follow.from && !follow.velocity;
    return {std::move(pieces), follow.method.dynamics().value_or(Spring{}), given, duration, isSteady};
}

} // namespace

Following::Following(Signal target, const Follow &follow, double duration, LoopMode loop)
    : m_target(std::move(target)), m_trail(trailBehind(m_target, follow, duration, loop))
{}

} // namespace fliptween
