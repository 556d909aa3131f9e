#pragma once

#include "runtime/compiled/signal.h"

namespace fliptween {

/// A follower as a function of time. Its target is cut into straight pieces, on each of which
/// it has a closed form, and its state at the start of each is kept.
class Following {
public:
    /// Throws Error if the target needs too many pieces.
    Following(Signal target, const Follow &follow, double duration, LoopMode loop);

    /// `time` is from 0 to the duration.
    double at(double time) const;
    const Signal &target() const { return m_target; }
    std::size_t pieceCount() const { return m_pieces.size(); }

private:
    struct Piece {
        double time;
        MotionState target;
        MotionState start;
    };

    void cut(double from, double to, double tolerance);
    /// Fills in each piece's start, and returns the state at `duration`.
    MotionState run(MotionState start, double duration);
    std::optional<MotionState> steadyState(double duration);

    Signal m_target;
    Dynamics m_dynamics;
    std::vector<Piece> m_pieces;
};

} // namespace fliptween
