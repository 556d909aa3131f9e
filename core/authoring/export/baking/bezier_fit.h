#pragma once

#include <fliptween/geometry.h>

#include <optional>
#include <span>

namespace fliptween::baking {

/// The vertices of some straight lines, as (time, value). There are two or more, and their times rise.
using Vertices = std::span<const Vec2>;

/// Those of a Bézier segment from the first vertex to the last, each measured from its own end.
struct Handles {
    Vec2 out;
    Vec2 in;
};

/// The most by which the segment's value differs from the lines'. Neither handle may be wider than the segment.
double strayOf(const Handles &handles, Vertices vertices);

/// Handles that stray by no more than `tolerance`, if it finds any.
std::optional<Handles> fitBezier(Vertices vertices, double tolerance);

} // namespace fliptween::baking
