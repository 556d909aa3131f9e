#pragma once

#include "runtime/motion/bezier.h"

#include <fliptween/geometry.h>

#include <string_view>
#include <vector>

namespace fliptween {

struct PathSegment {
    Cubic x;
    Cubic y;
    bool isLine = false;

    Vec2 at(double s) const { return {x.at(s), y.at(s)}; }
    Vec2 derivative(double s) const { return {x.derivative(s), y.derivative(s)}; }
};

struct PathOutline {
    Vec2 start;
    /// A move leaves a gap between two of them.
    std::vector<PathSegment> segments;
};

/// Reads SVG path data into cubics; arcs are within 1e-7 of their radius.
/// Throws Error with the cause and its column.
PathOutline parsePathData(std::string_view text);

} // namespace fliptween
