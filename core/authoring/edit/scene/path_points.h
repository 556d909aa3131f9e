#pragma once

#include "runtime/motion/path_data.h"

#include <optional>
#include <string>

namespace fliptween::edit {

/// One of the four control points of one segment. 0 and 3 are its ends.
struct PathPoint {
    std::size_t segment = 0;
    std::size_t control = 0;
    Vec2 position;

    bool isEnd() const { return control == 0 || control == 3; }
};

/// Every point that can be dragged: where segments meet, one stands for both.
std::vector<PathPoint> pathPoints(const PathOutline &outline);

/// Path data with that point at `to`. An end takes its handles and the ends that lie on it along.
/// The result is absolute lines and cubics, to a thousandth of a pixel.
std::string movePathPoint(PathOutline outline, const PathPoint &point, Vec2 to);

} // namespace fliptween::edit
