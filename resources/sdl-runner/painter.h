#pragma once

#include <fliptween/draw_list.h>

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <cmath>
#include <stdexcept>

template<class Resource>
using Owned = std::unique_ptr<Resource, void (*)(Resource *)>;

template<class Resource>
Owned<Resource> own(Resource *resource, void (*destroy)(Resource *))
{
    if (!resource)
        throw std::runtime_error(SDL_GetError());
    return {resource, destroy};
}

inline Uint8 toByte(double share)
{
    return static_cast<Uint8>(std::lround(255 * share));
}

/// Draws a scene's draw lists with SDL's renderer, which can only multiply and add.
class Painter {
public:
    /// `folder` is that of the scene's file.
    Painter(SDL_Renderer *renderer, const fliptween::Scene &scene, const std::filesystem::path &folder);

    void draw(const fliptween::DrawList &list) const;

private:
    struct Sheet {
        Owned<SDL_Texture> art;
        /// White, with the art's alpha.
        Owned<SDL_Texture> silhouette;
    };

    void drawSprite(SDL_Texture *sheet, fliptween::PixelRect source, const fliptween::DrawItem &item, SDL_Color color,
                    SDL_BlendMode mode) const;
    void drawShape(fliptween::ShapeKind kind, const fliptween::DrawItem &item, SDL_Color color,
                   SDL_BlendMode mode) const;

    SDL_Renderer *m_renderer;
    std::vector<Sheet> m_sheets;
};
