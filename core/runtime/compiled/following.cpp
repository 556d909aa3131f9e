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

} // namespace

Following::Following(Signal target, const Follow &follow, double duration, LoopMode loop)
    : m_target(std::move(target)), m_dynamics(follow.method.dynamics().value_or(Spring{}))
{
    const auto breaks = m_target.breaks(0, duration, limits::followPieces);
    if (!breaks)
        failTooDetailed();
    const double tolerance = pieceTolerance * rangeOf(m_target, *breaks);
    for (std::size_t i = 0; i + 1 < breaks->size(); ++i)
        cut((*breaks)[i], (*breaks)[i + 1], tolerance);
    if (m_pieces.empty())
        cut(0, 0, tolerance);

    const MotionState given{follow.from.value_or(m_target.at(0)), follow.velocity.value_or(0)};
    const bool wantsSteady = loop == LoopMode::Loop && !follow.from && !follow.velocity;
    run(wantsSteady ? steadyState(duration).value_or(given) : given, duration);
}

void Following::cut(double from, double to, double tolerance)
{
    if (m_pieces.size() >= limits::followPieces)
        failTooDetailed();
    const double middle = (from + to) / 2;
    if (to - from < shortestPiece * std::max(1.0, to * 1e-3)) {
        m_pieces.push_back({from, {m_target.at(from), 0}, {}});
        return;
    }

    // The line through two points just inside, as the ends themselves may lie past a jump.
    const double inset = std::max(4 * instant, (to - from) * 1e-7);
    const double first = m_target.at(from + inset);
    const double slope = (m_target.at(to - inset) - first) / (to - from - 2 * inset);
    const MotionState line{first - slope * inset, slope};
    const bool isStraight = std::ranges::all_of(probes, [&](double share) {
        const double along = share * (to - from);
        return std::abs(m_target.at(from + along) - (line.value + slope * along)) <= tolerance;
    });
    if (isStraight) {
        m_pieces.push_back({from, line, {}});
    } else {
        cut(from, middle, tolerance);
        cut(middle, to, tolerance);
    }
}

MotionState Following::run(MotionState start, double duration)
{
    for (std::size_t i = 0; i < m_pieces.size(); ++i) {
        Piece &piece = m_pieces[i];
        piece.start = start;
        const double end = i + 1 < m_pieces.size() ? m_pieces[i + 1].time : duration;
        start = chaseRamp(m_dynamics, start, piece.target, end - piece.time);
    }
    return start;
}

std::optional<MotionState> Following::steadyState(double duration)
{
    // One loop maps a state s to A s + forced. Solve (I - A) s = forced.
    const MotionState forced = run({}, duration);
    const MotionState fromValue = decay(m_dynamics, {1, 0}, duration);
    const MotionState fromVelocity = decay(m_dynamics, {0, 1}, duration);
    const double a = 1 - fromValue.value;
    const double d = 1 - fromVelocity.velocity;
    const double determinant = a * d - fromVelocity.value * fromValue.velocity;
    if (std::abs(determinant) < 1e-12)
        return std::nullopt; // An undamped spring in step with the loop has none.
    return MotionState{(d * forced.value + fromVelocity.value * forced.velocity) / determinant,
                       (fromValue.velocity * forced.value + a * forced.velocity) / determinant};
}

double Following::at(double time) const
{
    const auto next = std::ranges::upper_bound(m_pieces.begin() + 1, m_pieces.end(), time, {}, &Piece::time);
    const Piece &piece = *(next - 1);
    return finiteOrZero(chaseRamp(m_dynamics, piece.start, piece.target, time - piece.time).value);
}

} // namespace fliptween
