#pragma once

#include <fliptween/pose.h>

#include <array>
#include <variant>
#include <vector>

namespace fliptween {

/// The pixels `source` of `Scene::sheets()[sheet]`.
struct SpriteArt {
    std::size_t sheet = 0;
    PixelRect source;
};

struct ShapeArt {
    ShapeKind kind = ShapeKind::Ellipse;
    Color color;
};

/// Draw `art` into the rectangle from (0, 0) to `size`, under `transform`. Pivots, trimming and
/// frames that lie rotated in their sheet are all in the transform.
struct DrawItem {
    std::string_view node;
    std::size_t copy = 0;
    std::variant<SpriteArt, ShapeArt> art;
    Vec2 size;
    Matrix transform;
    /// Above 0 and up to 1, with the parents' multiplied in.
    double opacity = 1;
    /// Multiplies the art's colours. The tints that parents pass down are multiplied in.
    Color tint;
};

/// More of how to draw one item. Later releases add members here, so read them by name, and do not unpack it.
struct DrawEffect {
    /// From 0 to 1. A pixel's colour is lerp(art × tint, `flashColor`, `flash`), and its alpha stays.
    double flash = 0;
    Color flashColor = {};
    Blending blend = Blending::Normal;
};

struct PlacedPoint {
    std::string_view node;
    std::size_t copy = 0;
    std::string_view name;
    Vec2 position;
};

struct PlacedBox {
    std::string_view node;
    std::size_t copy = 0;
    std::string_view name;
    /// The top left of the upright box, then clockwise.
    std::array<Vec2, 4> corners;
};

/// What to draw for a pose, back to front, with the points and boxes of its visible frames.
/// Keep one and reuse it: only its first `build` for a scene allocates.
class DrawList {
public:
    /// `placement` maps the scene's coordinates to yours.
    void build(const Pose &pose, const Matrix &placement = {});

    std::span<const DrawItem> items() const { return m_items; }
    /// `item` is an index into `items`.
    DrawEffect effectOf(std::size_t item) const { return item < m_effects.size() ? m_effects[item] : DrawEffect(); }
    std::span<const PlacedPoint> points() const { return m_points; }
    std::span<const PlacedBox> boxes() const { return m_boxes; }
    /// For each of `points`, the way that it faces: a vector of length 1 along its angle, under its node's turns and
    /// flips.
    std::span<const Vec2> pointDirections() const { return m_directions; }

private:
    std::vector<DrawItem> m_items;
    std::vector<PlacedPoint> m_points;
    std::vector<PlacedBox> m_boxes;
    std::vector<Vec2> m_directions;
    /// Empty if the scene has no effects.
    std::vector<DrawEffect> m_effects;
};

} // namespace fliptween
