#pragma once

#include "runtime/compiled/signal.h"
#include "runtime/compiled/trail.h"

namespace fliptween {

/// A track's follower as a function of time. Its target is cut into straight pieces.
class Following {
public:
    /// Throws Error if the target needs too many pieces.
    Following(Signal target, const Follow &follow, double duration, LoopMode loop);

    /// `time` is from 0 to the duration.
    double at(double time) const { return m_trail.at(time); }
    const Signal &target() const { return m_target; }
    std::size_t pieceCount() const { return m_trail.pieceCount(); }

private:
    Signal m_target;
    Trail m_trail;
};

} // namespace fliptween
