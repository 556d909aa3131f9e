#pragma once

#include "fliptween/geometry.h"

#include <optional>

namespace fliptween {

// Inverse kinematics. Angles are clockwise degrees, with y down.

/// The turn, within ±180, from the direction of `from` to that of `to`. It is 0 if either has no length.
double angleBetween(Vec2 from, Vec2 to);

/// A limb whose first joint is at (0, 0). With the rotations r and s, its tip is at
/// rotate(r) × `upperShape` × (`joint` + rotate(s) × `lower`).
struct TwoBones {
    /// The upper bone's skew and scale.
    Matrix upperShape;
    Vec2 joint;
    Vec2 lower;

    struct Rotations {
        double upper = 0;
        double lower = 0;
    };
    /// Puts the tip on `target`. Out of range, the limb points straight at it, stretched out or folded.
    /// A bone that has no length to aim keeps its rotation from `present`.
    Rotations reach(Vec2 target, bool bendsClockwise, Rotations present) const;
};

/// The point that `map` takes to `point`. Nothing if it flattens the plane.
std::optional<Vec2> unmap(const Matrix &map, Vec2 point);

} // namespace fliptween
