#pragma once

#include "runtime/motion/spring.h"

#include <optional>
#include <vector>

namespace fliptween {

/// A follower of a target that moves in straight pieces, as a function of time. On each piece it has a closed form, and
/// its state at the start of each is kept.
class Trail {
public:
    struct Piece {
        double time = 0;
        MotionState target = {};
        /// Filled in by the trail.
        MotionState start = {};
    };

    /// There is a piece at time 0. If `isSteady`, it starts in the state that it ends in, and else in `start`.
    Trail(std::vector<Piece> pieces, const Dynamics &dynamics, MotionState start, double duration, bool isSteady);

    /// `time` is from 0 to the duration.
    double at(double time) const;
    std::size_t pieceCount() const { return m_pieces.size(); }

private:
    /// Fills in each piece's start, and returns the state at `duration`.
    MotionState run(MotionState start, double duration);
    std::optional<MotionState> steadyState(double duration);

    Dynamics m_dynamics;
    std::vector<Piece> m_pieces;
};

} // namespace fliptween
