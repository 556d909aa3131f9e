#include "authoring/playground/body.h"

#include "runtime/model/limits.h"

#include <cmath>
#include <utility>

namespace fliptween {
namespace {

/// Seconds from standing to a run, and from taking off to landing.
constexpr double runUpTime = 0.12;
constexpr double airTime = 0.7;

Vec2 approached(Vec2 from, Vec2 to, double most)
{
    const Vec2 way = to - from;
    const double distance = std::hypot(way.x, way.y);
    return distance <= most ? to : from + way * (most / distance);
}

double axisOf(bool negative, bool positive)
{
    return (positive ? 1.0 : 0.0) - (negative ? 1.0 : 0.0);
}

} // namespace

bool Body::step(const Playground &settings, HeldKeys keys, bool isRooted, double seconds, Vec2 reach)
{
    const bool isPlatformer = settings.body == Playground::Body::Platformer;
    const bool wantsJump = isPlatformer && (keys.jump || keys.up);
    const bool jumps = !std::exchange(holdsJump, wantsJump) && wantsJump && isGrounded && !isRooted;
    const Vec2 way = isRooted && isGrounded
                         ? Vec2{}
                         : Vec2{axisOf(keys.left, keys.right), isPlatformer ? 0 : axisOf(keys.up, keys.down)};
    const double pace =
        settings.speed * (keys.walk ? Playground::walkingShare : 1) / std::max(1.0, std::hypot(way.x, way.y));
    const double change = settings.speed * seconds / runUpTime;
    if (isPlatformer) {
        const double gravity = 8 * settings.jump / (airTime * airTime);
        const double rise = jumps ? -gravity * airTime / 2 : velocity.y;
        velocity = {approached({velocity.x, 0}, way * pace, change).x, rise + gravity * seconds};
        position = position + Vec2{velocity.x, (rise + velocity.y) / 2} * seconds;
        isGrounded = position.y >= 0;
        if (isGrounded)
            position.y = velocity.y = 0;
    } else {
        // It turns at once, as in most such games, or a compass would flicker through the points between.
        const double now =
            approached({std::hypot(velocity.x, velocity.y), 0}, {std::hypot(way.x, way.y) * pace, 0}, change).x;
        const Vec2 heading = way == Vec2{} ? velocity : way;
        velocity = now == 0 ? Vec2{} : heading * (now / std::hypot(heading.x, heading.y));
        position = position + velocity * seconds;
        isGrounded = true;
    }
    camera = {std::clamp(camera.x, position.x - reach.x, position.x + reach.x),
              isPlatformer ? 0 : std::clamp(camera.y, position.y - reach.y, position.y + reach.y)};
    return jumps;
}

void Body::feed(Player &player, const Playground &settings, bool hasJumped) const
{
    const double speed =
        settings.body == Playground::Body::Platformer ? velocity.x : std::hypot(velocity.x, velocity.y);
    for (const InputInfo &input : player.scene().inputs()) {
        if (!isFedByBody(input.name, input.kind, settings))
            continue;
        const double number = input.name == "speed" ? speed : input.name == "vx" ? velocity.x : velocity.y;
        if (input.kind == InputKind::Number)
            player.setInput(input.name, std::clamp(number, -limits::magnitude, limits::magnitude));
        else if (input.kind == InputKind::Switch)
            player.setInput(input.name, isGrounded ? 1 : 0);
        else if (hasJumped)
            player.fire(input.name);
    }
}

Playground playgroundOf(const Project &project)
{
    if (project.playground)
        return *project.playground;
    const bool turnsUp =
        !project.machines.empty() && project.machines.front().facing && !project.machines.front().facing->y.empty();
    return Playground::fitting(turnsUp ? Playground::Body::TopDown : Playground::Body::Platformer, project.stage);
}

bool isFedByBody(const std::string &name, InputKind kind, const Playground &settings)
{
    switch (kind) {
    case InputKind::Number: return name == "speed" || name == "vx" || name == "vy";
    case InputKind::Switch: return name == "grounded";
    case InputKind::Trigger: return name == "jump" && settings.body == Playground::Body::Platformer;
    }
    return false;
}

} // namespace fliptween
