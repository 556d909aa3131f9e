#include "authoring/playground/body.h"

#include "runtime/model/limits.h"
#include "runtime/model/names.h"

#include <cmath>
#include <utility>

namespace fliptween {
namespace {

/// Seconds from standing to a run, and from taking off to landing.
constexpr double runUpTime = 0.12;
constexpr double airTime = 0.7;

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
    const double pace = settings.speed * (keys.walk ? Playground::walkingShare : 1);
    // It turns at once, as in most such games. Slowing down through 0 would show a frame of standing.
    const Vec2 ground = isPlatformer ? Vec2{velocity.x, 0} : velocity;
    const double was = std::hypot(ground.x, ground.y);
    const double change = settings.speed * seconds / runUpTime;
    const double now = std::clamp(way == Vec2{} ? 0 : pace, was - change, was + change);
    const Vec2 heading = way == Vec2{} ? ground : way;
    const Vec2 along = now == 0 ? Vec2{} : heading * (now / std::hypot(heading.x, heading.y));
    if (isPlatformer) {
        const double gravity = 8 * settings.jump / (airTime * airTime);
        const double rise = jumps ? -gravity * airTime / 2 : velocity.y;
        velocity = {along.x, rise + gravity * seconds};
        position = position + Vec2{velocity.x, (rise + velocity.y) / 2} * seconds;
        isGrounded = position.y >= 0;
        if (isGrounded)
            position.y = velocity.y = 0;
    } else {
        velocity = along;
        position = position + velocity * seconds;
        isGrounded = true;
    }
    camera = {std::clamp(camera.x, position.x - reach.x, position.x + reach.x),
              isPlatformer ? 0 : std::clamp(camera.y, position.y - reach.y, position.y + reach.y)};
    return jumps;
}

void Body::feed(Player &player, const Project &project, bool hasJumped) const
{
    const bool hasSign = playgroundOf(project).body == Playground::Body::Platformer;
    for (const Input &input : project.inputs) {
        const auto set = [&](double value) {
            player.setInput(input.name, std::clamp(value, -limits::magnitude, limits::magnitude));
        };
        switch (bodyValueOf(input)) {
        case BodyValue::None: break;
        case BodyValue::Speed: set(hasSign ? velocity.x : std::hypot(velocity.x, velocity.y)); break;
        case BodyValue::Vx: set(velocity.x); break;
        case BodyValue::Vy: set(velocity.y); break;
        case BodyValue::Grounded: set(isGrounded ? 1 : 0); break;
        case BodyValue::Jump:
            if (hasJumped)
                player.fire(input.name);
        }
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

std::vector<BodyValue> bodyValuesFor(InputKind kind)
{
    switch (kind) {
    case InputKind::Number: return {BodyValue::Speed, BodyValue::Vx, BodyValue::Vy};
    case InputKind::Switch: return {BodyValue::Grounded};
    case InputKind::Trigger: return {BodyValue::Jump};
    }
    return {};
}

BodyValue bodyValueOf(const Input &input)
{
    for (const BodyValue value : bodyValuesFor(input.kind)) {
        if (input.fedBy ? input.fedBy == value : input.name == nameOf(value))
            return value;
    }
    return BodyValue::None;
}

void feedBy(Input &input, BodyValue value)
{
    input.fedBy.reset();
    if (bodyValueOf(input) != value)
        input.fedBy = value;
}

} // namespace fliptween
