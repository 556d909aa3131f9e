#pragma once

#include <cstddef>
#include <span>

namespace fliptween {

/// Some copies of one node, in a row, which are animated together.
struct CopyBlock {
    std::size_t node;
    /// The first one's number among the node's copies.
    std::size_t first;
    /// Seconds by which each trails the animation.
    std::span<const double> lags;
    /// Where they start in an animation's `swings`. `noIndex` if the node does not swing.
    std::size_t firstSwing;
};

} // namespace fliptween
