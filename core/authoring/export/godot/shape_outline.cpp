#include "authoring/export/godot/shape_outline.h"

#include "runtime/motion/basics.h"

#include <algorithm>
#include <cmath>

namespace fliptween::godot {

std::vector<double> outlineOf(const Shape &shape)
{
    const Vec2 radius = shape.size * 0.5;
    const Vec2 centre = radius - shape.pivot.value_or(radius);
    const Vec2 low = centre - radius;
    const Vec2 high = centre + radius;
    if (radius.x == 0 || radius.y == 0)
        return {}; // Godot would complain that it cannot cut it into triangles.
    if (shape.kind == ShapeKind::Rectangle)
        return {low.x, low.y, high.x, low.y, high.x, high.y, low.x, high.y};
    // A side of n strays r π² / 2n² from the ellipse: this keeps that under 0.05 px up to r = 600.
    const int sides =
        4 * static_cast<int>(std::clamp(std::ceil(2.5 * std::sqrt(std::max(radius.x, radius.y))), 8.0, 64.0));
    std::vector<double> outline;
    for (int i = 0; i < sides; ++i) {
        const double angle = 2 * pi * i / sides;
        outline.insert(outline.end(), {centre.x + radius.x * std::cos(angle), centre.y + radius.y * std::sin(angle)});
    }
    return outline;
}

} // namespace fliptween::godot
