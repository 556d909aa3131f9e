#include "body.h"

#include <algorithm>
#include <array>
#include <cmath>

using namespace fliptween;

namespace {

/// Null if the scene lacks it. A real game would look its inputs up once, with `Scene::inputIndex`.
const InputInfo *findInput(const Scene &scene, std::string_view name)
{
    const auto found = std::ranges::find(scene.inputs(), name, &InputInfo::name);
    return found == scene.inputs().end() ? nullptr : &*found;
}

void tell(Player &player, std::string_view name, double value)
{
    const InputInfo *input = findInput(player.scene(), name);
    if (input && input->kind != InputKind::Trigger)
        player.setInput(name, value);
    else if (input && value != 0)
        player.fire(name);
}

double isDown(SDL_Scancode key)
{
    return SDL_GetKeyboardState(nullptr)[key] != 0 ? 1 : 0;
}

} // namespace

bool Body::isTopDown(const Scene &scene)
{
    return !findInput(scene, "grounded") && findInput(scene, "vy");
}

void Body::press(SDL_Keycode key, Player &player)
{
    constexpr std::array keys{SDLK_x, SDLK_c, SDLK_v};
    std::size_t next = 0;
    for (const InputInfo &input : player.scene().inputs()) {
        if (input.kind == InputKind::Number || input.name == "grounded" || input.name == "jump" || next == keys.size())
            continue;
        if (keys[next++] == key)
            tell(player, input.name, input.kind == InputKind::Trigger ? 1 : 1 - player.input(input.name));
    }
}

void Body::update(Player &player, double seconds)
{
    const Scene &scene = player.scene();
    const StageInfo &stage = scene.stage();
    const bool topDown = isTopDown(scene);
    const bool stands = m_position.y >= 0 || topDown;

    // The game asks the machine what the character is doing.
    const std::string_view state = player.stateByIndex({});
    const bool isBusy = stands && (state.starts_with("attack") || state == "hurt" || state == "die");
    const Vec2 way{isDown(SDL_SCANCODE_RIGHT) - isDown(SDL_SCANCODE_LEFT),
                   topDown ? isDown(SDL_SCANCODE_DOWN) - isDown(SDL_SCANCODE_UP) : 0};
    const double pace = (topDown ? 0.5 : 0.75) * stage.height * ((SDL_GetModState() & KMOD_SHIFT) != 0 ? 0.4 : 1);
    const Vec2 wanted = way * (isBusy ? 0 : pace / std::max(1.0, std::hypot(way.x, way.y)));
    const bool jumps = !topDown && stands && !isBusy && isDown(SDL_SCANCODE_UP) + isDown(SDL_SCANCODE_Z) > 0;
    const double gravity = 5.4 * stage.height;
    m_velocity = topDown ? wanted : Vec2{wanted.x, (jumps ? -0.35 * gravity : m_velocity.y) + gravity * seconds};
    m_position = m_position + m_velocity * seconds;
    if (!topDown && m_position.y >= 0 && !jumps)
        m_position.y = m_velocity.y = 0;

    // It leaves the window on one side, and comes in on the other.
    const auto wrapped = [](double place, double origin, double size) {
        return place - size * std::floor((place + origin) / size);
    };
    m_position.x = wrapped(m_position.x, stage.origin.x, stage.width);
    if (topDown)
        m_position.y = wrapped(m_position.y, stage.origin.y, stage.height);

    tell(player, "speed", topDown ? std::hypot(m_velocity.x, m_velocity.y) : m_velocity.x);
    tell(player, "vx", m_velocity.x);
    tell(player, "vy", m_velocity.y);
    tell(player, "grounded", topDown || m_position.y >= 0 ? 1 : 0);
    tell(player, "jump", jumps ? 1 : 0);
}
