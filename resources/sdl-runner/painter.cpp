#include "painter.h"

#include <SDL_image.h>

#include <numbers>

using namespace fliptween;

namespace {

/// `u` and `v` are from 0 to 1, across the item.
SDL_FPoint placeIn(const DrawItem &item, double u, double v)
{
    const Vec2 at = item.transform.map({u * item.size.x, v * item.size.y});
    return {static_cast<float>(at.x), static_cast<float>(at.y)};
}

} // namespace

Painter::Painter(SDL_Renderer *renderer, const Scene &scene, const std::filesystem::path &folder) : m_renderer(renderer)
{
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, scene.stage().pixelArt ? "nearest" : "linear");
    for (const SheetInfo &sheet : scene.sheets()) {
        const auto loaded = own(IMG_Load((folder / sheet.image).string().c_str()), SDL_FreeSurface);
        const auto image = own(SDL_ConvertSurfaceFormat(loaded.get(), SDL_PIXELFORMAT_ARGB8888, 0), SDL_FreeSurface);
        auto art = own(SDL_CreateTextureFromSurface(renderer, image.get()), SDL_DestroyTexture);
        for (Uint32 &pixel : std::span(static_cast<Uint32 *>(image->pixels),
                                       static_cast<std::size_t>(image->pitch / 4) * static_cast<std::size_t>(image->h)))
            pixel |= 0xffffff;
        m_sheets.push_back(
            {std::move(art), own(SDL_CreateTextureFromSurface(renderer, image.get()), SDL_DestroyTexture)});
    }
}

void Painter::draw(const DrawList &list) const
{
    for (std::size_t index = 0; index < list.items().size(); ++index) {
        const DrawItem &item = list.items()[index];
        const DrawEffect effect = list.effectOf(index);
        const SDL_BlendMode mode = effect.blend == Blending::Add ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_BLEND;
        // `art` under the tint, and `flashed` of the flash's colour.
        const auto color = [&](Color art, double flashed) {
            const auto channel = [&](double Color::*which) {
                return toByte(art.*which * item.tint.*which * (1 - effect.flash) + effect.flashColor.*which * flashed);
            };
            return SDL_Color{channel(&Color::red), channel(&Color::green), channel(&Color::blue), toByte(item.opacity)};
        };
        if (const auto *shape = std::get_if<ShapeArt>(&item.art)) {
            drawShape(shape->kind, item, color(shape->color, effect.flash), mode);
            continue;
        }
        // The art is dimmed by the flash, and its silhouette is added in the flash's colour. That is exact at any
        // alpha.
        const auto &sprite = std::get<SpriteArt>(item.art);
        drawSprite(m_sheets[sprite.sheet].art.get(), sprite.source, item, color({1, 1, 1}, 0), mode);
        if (effect.flash > 0)
            drawSprite(m_sheets[sprite.sheet].silhouette.get(), sprite.source, item, color({0, 0, 0}, effect.flash),
                       SDL_BLENDMODE_ADD);
    }
}

/// As two triangles, because a transform may shear.
void Painter::drawSprite(SDL_Texture *sheet, PixelRect source, const DrawItem &item, SDL_Color color,
                         SDL_BlendMode mode) const
{
    int width = 0;
    int height = 0;
    SDL_QueryTexture(sheet, nullptr, nullptr, &width, &height);
    const auto corner = [&](double u, double v) {
        return SDL_Vertex{placeIn(item, u, v),
                          color,
                          {static_cast<float>((source.x + u * source.width) / width),
                           static_cast<float>((source.y + v * source.height) / height)}};
    };
    const std::array corners{corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 0), corner(1, 1), corner(0, 1)};
    SDL_SetTextureBlendMode(sheet, mode);
    SDL_RenderGeometry(m_renderer, sheet, corners.data(), static_cast<int>(corners.size()), nullptr, 0);
}

/// As a fan of triangles about its middle.
void Painter::drawShape(ShapeKind kind, const DrawItem &item, SDL_Color color, SDL_BlendMode mode) const
{
    const int sides = kind == ShapeKind::Ellipse ? 48 : 4;
    const double radius = kind == ShapeKind::Ellipse ? 0.5 : std::numbers::sqrt2 / 2;
    const auto corner = [&](int number) {
        const double angle = 2 * std::numbers::pi * (number % sides + 0.5) / sides;
        return SDL_Vertex{placeIn(item, 0.5 + radius * std::cos(angle), 0.5 + radius * std::sin(angle)), color, {}};
    };
    std::vector<SDL_Vertex> corners;
    for (int side = 0; side < sides; ++side)
        corners.insert(corners.end(), {{placeIn(item, 0.5, 0.5), color, {}}, corner(side), corner(side + 1)});
    SDL_SetRenderDrawBlendMode(m_renderer, mode);
    SDL_RenderGeometry(m_renderer, nullptr, corners.data(), static_cast<int>(corners.size()), nullptr, 0);
}
