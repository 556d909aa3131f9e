#include "runtime/compiled/placing.h"
#include "runtime/motion/angle.h"
#include "runtime/playback/pose_data.h"

#include <fliptween/draw_list.h>

namespace fliptween {
namespace {

/// Offsets and sizes are at most `limits::magnitude`, so whatever such a map places stays finite.
/// Nothing that it rejects could be seen.
bool isModerate(const Matrix &m)
{
    return std::abs(m.a) + std::abs(m.b) + std::abs(m.c) + std::abs(m.d) + std::abs(m.e) + std::abs(m.f) < 1e100;
}

/// (0, 0) under a map that flattens it.
Vec2 directionOf(const NamedPoint &point, const Matrix &m)
{
    const Vec2 way = Matrix{m.a, m.b, m.c, m.d, 0, 0}.map(unitVector(point.angle));
    return way * finiteOrZero(1 / std::sqrt(way.x * way.x + way.y * way.y));
}

} // namespace

void DrawList::build(const Pose &pose, const Matrix &placement)
{
    const detail::SceneData &scene = detail::Access::data(pose.scene());
    const auto &allPlaced = detail::Access::data(pose).placed;
    m_items.clear();
    m_points.clear();
    m_boxes.clear();
    m_directions.clear();
    m_directions.reserve(allPlaced.size() * scene.frames->mostPoints());
    m_effects.clear();
    m_effects.reserve(scene.hasEffects ? allPlaced.size() : 0);
    m_items.reserve(allPlaced.size());
    m_points.reserve(allPlaced.size() * scene.frames->mostPoints());
    m_boxes.reserve(allPlaced.size() * scene.frames->mostBoxes());

    const auto add = [&](const CompiledNode &node, std::string_view name, std::size_t copy) {
        const PosedInstance &placed = allPlaced[node.firstInstance + copy];
        const Matrix world = placement * placed.pose.world;
        if (!placed.shown || !isModerate(world))
            return;
        const auto fromPivot = [&](Vec2 pivot) { return world * Matrix::translation(pivot * -1); };
        const auto draw = [&](const auto &art, Vec2 size, const Matrix &transform) {
            if (!(placed.opacity > 0))
                return;
            m_items.push_back({name, copy, art, size, transform, placed.opacity, placed.pose.tint});
            if (scene.hasEffects) {
                const NodeDetails &details = detail::Access::data(pose).details[node.firstInstance + copy];
                m_items.back().tint = multiplied(placed.pose.tint, details.inheritedTint);
                m_effects.push_back({clampFromZero(details.greatestFlash, 1), details.greatestFlashColor, node.blend});
            }
        };

        if (placed.frame) {
            const CompiledFrame &frame = *placed.frame;
            const Matrix map = fromPivot(frame.pivot);
            draw(SpriteArt{frame.sheet, frame.rect}, PixelPair{frame.rect.width, frame.rect.height}.toVec2(),
                 map * frame.toUpright);
            for (const NamedPoint &point : frame.points) {
                m_points.push_back({name, copy, point.name, map.map(point.position)});
                m_directions.push_back(directionOf(point, map));
            }
            for (const NamedBox &box : frame.boxes) {
                const auto corner = [&](double x, double y) {
                    return map.map(box.position + Vec2{x * box.size.x, y * box.size.y});
                };
                m_boxes.push_back({name, copy, box.name, {corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)}});
            }
        } else if (const auto &shape = node.shape) {
            draw(ShapeArt{shape->kind, shape->color}, shape->size, fromPivot(shape->pivot));
        }
    };

    const std::vector<std::string> &names = scene.nodeNames.names();
    if (scene.isRigged) {
        for (const std::size_t instance : detail::Access::data(pose).backToFront) {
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
