#include "bindings/c/boundary.h"
#include "bindings/c/objects.h"
#include "bindings/c/triangles.h"

using namespace fliptween;
using namespace fliptween::c;

namespace {

fliptween_matrix plainMatrix(const Matrix &m)
{
    return {m.a, m.b, m.c, m.d, m.e, m.f};
}

fliptween_item plainItem(const DrawItem &item, const DrawEffect &effect)
{
    const auto *const sprite = std::get_if<SpriteArt>(&item.art);
    const auto *const shape = std::get_if<ShapeArt>(&item.art);
    const Color color = shape ? shape->color : Color();
    const PixelRect source = sprite ? sprite->source : PixelRect();
    const int shapeKind = shape && shape->kind == ShapeKind::Ellipse ? FLIPTWEEN_ELLIPSE : FLIPTWEEN_RECTANGLE;
    return {.transform = plainMatrix(item.transform),
            .width = item.size.x,
            .height = item.size.y,
            .color = {color.red, color.green, color.blue},
            .tint = {item.tint.red, item.tint.green, item.tint.blue},
            .flash_color = {effect.flashColor.red, effect.flashColor.green, effect.flashColor.blue},
            .flash = effect.flash,
            .opacity = item.opacity,
            .node = zeroEnded(item.node),
            .copy = static_cast<std::uint32_t>(item.copy),
            .kind = sprite ? FLIPTWEEN_SPRITE : shapeKind,
            .image = sprite ? static_cast<std::int32_t>(sprite->sheet) : -1,
            .blend = effect.blend == Blending::Add ? FLIPTWEEN_ADD : FLIPTWEEN_NORMAL,
            .source = {source.x, source.y, source.width, source.height}};
}

template<class Item, class Fill>
fliptween_status listing(fliptween_player player, const fliptween_matrix *placement, fliptween_buffer *buffer,
                         const char *argument, Fill fill) noexcept
{
    return guarded([&] {
        const auto object = objectOf<PlayerObject>(player);
        Filler<Item> filler(buffer, argument);
        fill(object->drawList(placement), filler);
        filler.finish();
    });
}

} // namespace

fliptween_status fliptween_player_node(fliptween_player player, const char *name, uint32_t copy, fliptween_node *node,
                                       uint32_t size)
{
    return guarded([&] {
        const auto object = objectOf<PlayerObject>(player);
        const NodePose &pose = object->pose().node(present(name, "`name`"), copy);
        give({plainMatrix(pose.world), pose.x, pose.y, pose.rotation, pose.scaleX, pose.scaleY, pose.opacity,
              zeroEnded(pose.frame), pose.visible},
             node, size);
    });
}

fliptween_status fliptween_player_points(fliptween_player player, const fliptween_matrix *placement,
                                         fliptween_buffer *points)
{
    return listing<fliptween_point>(player, placement, points, "`points`", [](const DrawList &list, auto &filler) {
        for (std::size_t i = 0; i < list.points().size(); ++i) {
            const PlacedPoint &point = list.points()[i];
            const Vec2 direction = list.pointDirections()[i];
            filler.add({point.position.x, point.position.y, direction.x, direction.y, zeroEnded(point.name),
                        zeroEnded(point.node), static_cast<std::uint32_t>(point.copy)});
        }
    });
}

fliptween_status fliptween_player_boxes(fliptween_player player, const fliptween_matrix *placement,
                                        fliptween_buffer *boxes)
{
    return listing<fliptween_box>(player, placement, boxes, "`boxes`", [](const DrawList &list, auto &filler) {
        for (const PlacedBox &box : list.boxes()) {
            const auto &[p, q, r, s] = box.corners;
            filler.add({{p.x, p.y, q.x, q.y, r.x, r.y, s.x, s.y},
                        zeroEnded(box.name),
                        zeroEnded(box.node),
                        static_cast<std::uint32_t>(box.copy)});
        }
    });
}

fliptween_status fliptween_player_items(fliptween_player player, const fliptween_matrix *placement,
                                        fliptween_buffer *items)
{
    return listing<fliptween_item>(player, placement, items, "`items`", [](const DrawList &list, auto &filler) {
        for (std::size_t i = 0; i < list.items().size(); ++i)
            filler.add(plainItem(list.items()[i], list.effectOf(i)));
    });
}

fliptween_status fliptween_player_draw(fliptween_player player, const fliptween_matrix *placement,
                                       fliptween_buffer *vertices, fliptween_buffer *batches)
{
    const auto fill = [&](const DrawList &list, Filler<fliptween_vertex> &corners) {
        Filler<fliptween_batch> runs(batches, "`batches`");
        fliptween_batch run{0, 0, -1, FLIPTWEEN_NORMAL};
        for (std::size_t i = 0; i < list.items().size(); ++i) {
            const fliptween_item item = plainItem(list.items()[i], list.effectOf(i));
            if (item.image != run.image || item.blend != run.blend) {
                if (run.count > 0)
                    runs.add(run);
                run = {corners.count(), 0, item.image, item.blend};
            }
            addTriangles(item, corners);
            run.count = corners.count() - run.first;
        }
        if (run.count > 0)
            runs.add(run);
        runs.finish();
    };
    return listing<fliptween_vertex>(player, placement, vertices, "`vertices`", fill);
}
