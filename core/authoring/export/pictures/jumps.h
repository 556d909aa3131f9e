#pragma once

#include "authoring/export/pictures/film.h"

#include <limits>

namespace fliptween {

/// The moments at which an animation jumps: a node changes its sprite frame, appears or vanishes,
/// or one of its values steps from one level to another.
struct Jumps {
    /// Seconds, in order, each within a microsecond after its jump. Jumps in one millisecond count as one.
    std::vector<double> times;
    /// The sprite frame that shows for the least time, and that time in seconds.
    std::string shortestFrame;
    double shortestStay = std::numeric_limits<double>::infinity();
};

/// Watches the film's poses, a millisecond apart, so it serves every kind of track. A film of over
/// 17 minutes is watched in longer steps.
Jumps findJumps(Film &film, const Progress &progress);

} // namespace fliptween
