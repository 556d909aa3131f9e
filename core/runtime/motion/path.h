#pragma once

#include "runtime/motion/path_data.h"

namespace fliptween {

/// A path that is travelled at constant speed.
class MotionPath {
public:
    struct Sample {
        Vec2 position;
        /// Of the tangent, in degrees, continuous along the path.
        double angle = 0;
    };

    explicit MotionPath(PathOutline outline);

    double length() const { return m_length; }
    const PathOutline &outline() const { return m_outline; }
    /// `progress` is a share of the length, clamped to [0, 1].
    Sample at(double progress) const;

private:
    /// A stretch of one segment, short enough to be nearly straight.
    struct Stretch {
        std::size_t segment;
        double from;
        double to;
        double distance;
        double length;
        double angle;
    };

    PathOutline m_outline;
    std::vector<Stretch> m_stretches;
    double m_length = 0;
};

} // namespace fliptween
