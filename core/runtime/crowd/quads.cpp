#include "runtime/crowd/quads.h"

namespace fliptween::detail {
namespace {

/// A rectangle of that size from (0, 0), under `map`, which shows `source` of the image.
QuadArt quadOf(Vec2 size, const Matrix &map, const PixelRect &source, std::uint32_t image)
{
    constexpr std::array<Vec2, 4> shares{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
    QuadArt art{{}, {}, {}, image, nullptr};
    for (std::size_t i = 0; i < shares.size(); ++i) {
        const Vec2 corner = map.map({shares[i].x * size.x, shares[i].y * size.y});
        art.x[i] = corner.x;
        art.y[i] = corner.y;
        art.uv[i] = {static_cast<float>(source.x + shares[i].x * source.width),
                     static_cast<float>(source.y + shares[i].y * source.height)};
    }
    return art;
}

constexpr PixelRect acrossShape{0, 0, 1, 1};

} // namespace

QuadArt QuadArt::of(const CompiledFrame &frame)
{
    QuadArt art = quadOf(PixelPair{frame.rect.width, frame.rect.height}.toVec2(),
                         Matrix::translation(frame.pivot * -1) * frame.toUpright, frame.rect,
                         static_cast<std::uint32_t>(frame.sheet));
    art.frame = &frame;
    return art;
}

QuadArt QuadArt::of(const CompiledShape &shape)
{
    return quadOf(shape.size, Matrix::translation(shape.pivot * -1), acrossShape, Material::imageOf(shape.kind));
}

void QuadSink::add(const DrawList &list)
{
    for (std::size_t i = 0; i < list.items().size(); ++i) {
        const DrawItem &item = list.items()[i];
        const DrawEffect effect = list.effectOf(i);
        const auto *sprite = std::get_if<SpriteArt>(&item.art);
        const auto *shape = std::get_if<ShapeArt>(&item.art);
        const QuadArt art = sprite ? quadOf(item.size, {}, sprite->source, static_cast<std::uint32_t>(sprite->sheet))
                                   : quadOf(item.size, {}, acrossShape, Material::imageOf(shape->kind));
        const Color color = shape ? multiplied(item.tint, shape->color) : item.tint;
        add(art, item.transform, effect.blend, packed(dimmed(color, 1 - effect.flash), item.opacity),
            packed(dimmed(effect.flashColor, effect.flash), 0));
    }
}

[[gnu::noinline]] void QuadSink::startBatch(std::vector<QuadBatch> &batches, Material material, std::size_t first)
{
    endBatch(batches, first);
    QuadBatch &batch = batches.emplace_back(QuadBatch{first, 0, std::nullopt, material.image, material.blend});
    for (const ShapeKind kind : {ShapeKind::Ellipse, ShapeKind::Rectangle}) {
        if (material.image == Material::imageOf(kind)) {
            batch.shape = kind;
            batch.sheet = 0;
        }
    }
}

void QuadSink::endBatch(std::vector<QuadBatch> &batches, std::size_t end)
{
    if (!batches.empty())
        batches.back().count = end - batches.back().first;
}

} // namespace fliptween::detail
