#pragma once

#include "runtime/motion/basics.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

namespace fliptween {

/// The degrees that a swing adds to a node's rotation over one pass of an animation, as straight lines.
struct SwingAngles {
    /// Rising from 0, and never empty. Two that are equal are a jump.
    std::vector<double> times;
    std::vector<double> degrees;

    double at(double time) const
    {
        const auto next =
            static_cast<std::size_t>(std::upper_bound(times.begin() + 1, times.end(), time + instant) - times.begin());
        if (next == times.size())
            return degrees.back();
        const double share = clampFromZero((time - times[next - 1]) / (times[next] - times[next - 1]), 1);
        return std::lerp(degrees[next - 1], degrees[next], share);
    }
};

/// The swing of one copy of a node. Copies that move alike share their angles.
struct CopySwing {
    /// Null until it is solved.
    std::shared_ptr<const SwingAngles> angles;
    /// Seconds by which they trail the animation.
    double lag = 0;
};

} // namespace fliptween
