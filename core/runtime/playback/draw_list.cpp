#include "runtime/compiled/placing.h"
#include "runtime/motion/angle.h"
#include "runtime/playback/pose_data.h"

#include <fliptween/draw_list.h>

namespace fliptween {
namespace {

/// (0, 0) under a map that flattens it.
Vec2 directionOf(const NamedPoint &point, const Matrix &m)
{
    const Vec2 way = Matrix{m.a, m.b, m.c, m.d, 0, 0}.map(unitVector(point.angle));
    return way * finiteOrZero(1 / std::sqrt(way.x * way.x + way.y * way.y));
}

/// From the art's own pixels, given the map of its pivot.
Matrix fromPivot(const Matrix &world, Vec2 pivot)
{
    const Vec2 corner = world.map(pivot * -1);
    return {world.a + 0.0, world.b + 0.0, world.c + 0.0, world.d + 0.0, corner.x, corner.y}; // The sums turn -0 into 0.
}

/// Converts to what `make` gives, so that `emplace_back` builds that in its place and does not copy it there.
template<class Make>
struct InPlace {
    Make make;
    operator DrawItem() const { return make(); } // NOLINT(google-explicit-constructor)
};
template<class Make>
InPlace(Make) -> InPlace<Make>;

} // namespace

[[gnu::flatten]] void DrawList::build(const Pose &pose, const Matrix &placement)
{
    const detail::PoseData &posed = detail::Access::data(pose);
    const detail::SceneData &scene = detail::Access::data(posed.scene);
    const std::size_t count = posed.placed.size();
    m_items.clear();
    m_points.clear();
    m_boxes.clear();
    m_directions.clear();
    m_effects.clear();
    m_directions.reserve(count * scene.frames->mostPoints());
    m_effects.reserve(scene.hasEffects ? count : 0);
    m_items.reserve(count);
    m_points.reserve(count * scene.frames->mostPoints());
    m_boxes.reserve(count * scene.frames->mostBoxes());

    const auto addMarks = [this](const CompiledFrame &frame, const Matrix &map, std::string_view node,
                                 std::size_t copy) {
        for (const NamedPoint &point : frame.points) {
            m_points.push_back({node, copy, point.name, map.map(point.position)});
            m_directions.push_back(directionOf(point, map));
        }
        for (const NamedBox &box : frame.boxes) {
            const auto corner = [&](double x, double y) {
                return map.map(box.position + Vec2{x * box.size.x, y * box.size.y});
            };
            m_boxes.push_back({node, copy, box.name, {corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)}});
        }
    };
    const bool hasMarks = scene.frames->mostPoints() + scene.frames->mostBoxes() > 0;
    const auto add = [&, outer = placement](const CompiledNode &node, std::string_view name, std::size_t copy) {
        const PosedInstance &placed = posed.placed[node.firstInstance + copy];
        const Matrix world = outer * placed.pose.world;
        if (!placed.shown || !isModerate(world))
            return;
        const auto draw = [&](const auto &art, Vec2 size, const Matrix &transform) {
            if (!(placed.opacity > 0))
                return;
            m_items.emplace_back(
                InPlace{[&] { return DrawItem{name, copy, art, size, transform, placed.opacity, placed.pose.tint}; }});
            if (scene.hasEffects) {
                const NodeDetails &details = posed.details[node.firstInstance + copy];
                m_items.back().tint = multiplied(placed.pose.tint, details.inheritedTint);
                m_effects.push_back({clampFromZero(details.greatestFlash, 1), details.greatestFlashColor, node.blend});
            }
        };

        if (placed.frame) {
            const CompiledFrame &frame = *placed.frame;
            const Matrix map = fromPivot(world, frame.pivot);
            draw(SpriteArt{frame.sheet, frame.rect}, PixelPair{frame.rect.width, frame.rect.height}.toVec2(),
                 map * frame.toUpright);
            if (hasMarks)
                addMarks(frame, map, name, copy);
        } else if (const auto &shape = node.shape) {
            draw(ShapeArt{shape->kind, shape->color}, shape->size, fromPivot(world, shape->pivot));
        }
    };

    const std::vector<std::string> &names = scene.nodeNames.names();
    if (scene.isRigged) {
        for (const std::size_t instance : posed.backToFront) {
            const std::size_t index = scene.instances[instance].node;
            add(scene.nodes[index], names[index], instance - scene.nodes[index].firstInstance);
        }
        return;
    }
    for (std::size_t index = 0; index < scene.nodes.size(); ++index) {
        for (std::size_t copy = 0; copy < scene.nodes[index].instanceCount; ++copy)
            add(scene.nodes[index], names[index], copy);
    }
}

} // namespace fliptween
