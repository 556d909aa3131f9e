#include "target.h"

#include <algorithm>
#include <cmath>

using namespace fliptween;

namespace {

/// As a share of the stage's height.
constexpr double radius = 0.045;

} // namespace

bool Target::test(const DrawList &list, Vec2 character, const Scene &scene)
{
    const StageInfo &stage = scene.stage();
    const Vec2 centre{m_place.x * stage.width, m_place.y * stage.height};
    const auto isHit = [&](const PlacedBox &box) {
        const auto [left, right] = std::ranges::minmax(box.corners, {}, &Vec2::x);
        const auto [top, bottom] = std::ranges::minmax(box.corners, {}, &Vec2::y);
        const Vec2 gap = Vec2{std::clamp(centre.x, left.x, right.x), std::clamp(centre.y, top.y, bottom.y)} - centre;
        return box.name != "body" && std::hypot(gap.x, gap.y) < radius * stage.height;
    };
    m_hasSeenBoxes = m_hasSeenBoxes || !list.boxes().empty();
    const bool isTouched =
        !m_hasSeenBoxes && std::hypot(character.x - centre.x, character.y - centre.y) < stage.height / 5.0;
    if (!isTouched && std::ranges::none_of(list.boxes(), isHit))
        return false;
    // On the other side, where the same blow cannot reach it.
    const auto share = [this] { return static_cast<double>(m_random() % 100) / 100; };
    m_place = {character.x < stage.width / 2.0 ? 0.95 - 0.1 * share() : 0.05 + 0.1 * share(), 0.4 + 0.3 * share()};
    return true;
}

void Target::draw(SDL_Renderer *renderer, const StageInfo &stage, int zoom) const
{
    const int size = static_cast<int>(radius * stage.height);
    const SDL_Point centre{static_cast<int>(m_place.x * stage.width), static_cast<int>(m_place.y * stage.height)};
    const auto fill = [&](int x, int y, int width, int height) {
        const SDL_Rect pixels{zoom * (centre.x + x), zoom * (centre.y + y), zoom * width, zoom * height};
        SDL_RenderFillRect(renderer, &pixels);
    };
    SDL_SetRenderDrawColor(renderer, 225, 60, 75, 255);
    for (int y = -size; y < size; ++y) {
        const int half = static_cast<int>(std::lround(std::sqrt(size * size - (y + 0.5) * (y + 0.5))));
        fill(-half, y, 2 * half, 1);
    }
    SDL_SetRenderDrawColor(renderer, 255, 240, 235, 255);
    fill(-size / 2, -size / 2, 1, 2);
    fill(0, size, 1, size + 1);
}
