#include "bindings/c/triangles.h"

#include <fliptween/geometry.h>

#include <cmath>
#include <numbers>

namespace fliptween::c {
namespace {

int sidesOfEllipse(const fliptween_item &item)
{
    constexpr double tolerance = 0.05;
    const fliptween_matrix &m = item.transform;
    const double radius = std::max(std::hypot(m.a, m.b) * item.width, std::hypot(m.c, m.d) * item.height) / 2;
    // A chord over the angle 2π / n lies radius × (π / n)² / 2 inside its arc.
    const double sides = std::numbers::pi * std::sqrt(radius / (2 * tolerance));
    return static_cast<int>(std::ceil(std::fmin(std::fmax(sides, 12), 256)));
}

} // namespace

void addTriangles(const fliptween_item &item, Filler<fliptween_vertex> &vertices)
{
    fliptween_vertex vertex{};
    for (std::size_t channel = 0; channel < 3; ++channel) {
        vertex.color[channel] = static_cast<float>(item.color[channel] * item.tint[channel] * (1 - item.flash));
        vertex.flash[channel] = static_cast<float>(item.flash_color[channel] * item.flash);
    }
    vertex.color[3] = static_cast<float>(item.opacity);
    // From (0, 0) at the art's top left to (1, 1).
    const auto add = [&](Vec2 share) {
        const fliptween_matrix &m = item.transform;
        const Vec2 at{share.x * item.width, share.y * item.height};
        vertex.x = static_cast<float>(m.a * at.x + m.c * at.y + m.e);
        vertex.y = static_cast<float>(m.b * at.x + m.d * at.y + m.f);
        vertex.u = static_cast<float>(item.source[0] + share.x * item.source[2]);
        vertex.v = static_cast<float>(item.source[1] + share.y * item.source[3]);
        vertices.add(vertex);
    };
    if (item.kind != FLIPTWEEN_ELLIPSE) {
        for (const Vec2 corner : {Vec2{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}})
            add(corner);
        return;
    }
    const int sides = sidesOfEllipse(item);
    Vec2 from{1, 0.5};
    for (int side = 1; side <= sides; ++side) {
        const double angle = 2 * std::numbers::pi * (side % sides) / sides;
        const Vec2 to{(1 + std::cos(angle)) / 2, (1 + std::sin(angle)) / 2};
        for (const Vec2 corner : {Vec2{0.5, 0.5}, from, to})
            add(corner);
        from = to;
    }
}

} // namespace fliptween::c
