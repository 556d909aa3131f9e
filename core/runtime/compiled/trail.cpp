#include "runtime/compiled/trail.h"

#include "runtime/motion/basics.h"

#include <algorithm>
#include <cmath>

namespace fliptween {

Trail::Trail(std::vector<Piece> pieces, const Dynamics &dynamics, MotionState start, double duration, bool isSteady)
    : m_dynamics(dynamics), m_pieces(std::move(pieces))
{
    run(isSteady ? steadyState(duration).value_or(start) : start, duration);
}

MotionState Trail::run(MotionState start, double duration)
{
    for (std::size_t i = 0; i < m_pieces.size(); ++i) {
        Piece &piece = m_pieces[i];
        piece.start = start;
        const double end = i + 1 < m_pieces.size() ? m_pieces[i + 1].time : duration;
        start = chaseRamp(m_dynamics, start, piece.target, end - piece.time);
    }
    return start;
}

std::optional<MotionState> Trail::steadyState(double duration)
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

double Trail::at(double time) const
{
    const auto next = std::ranges::upper_bound(m_pieces.begin() + 1, m_pieces.end(), time, {}, &Piece::time);
    const Piece &piece = *(next - 1);
    return finiteOrZero(chaseRamp(m_dynamics, piece.start, piece.target, time - piece.time).value);
}

} // namespace fliptween
