#pragma once

#include "runtime/model/project.h"

#include <fliptween/player.h>

namespace fliptween {

/// What the user holds down.
struct HeldKeys {
    bool left = false, right = false, up = false, down = false, jump = false, walk = false;

    bool operator==(const HeldKeys &) const = default;
};

/// Stands in for a game's physics. It is in the scene's pixels, with the floor at y = 0.
struct Body {
    Vec2 position;
    Vec2 velocity;
    bool isGrounded = true;
    /// The jump key must be let go before it jumps again.
    bool holdsJump = false;
    /// The place that the stage shows at its origin. It follows once the body is far from that.
    Vec2 camera;

    /// One that `isRooted` does not set out or jump from the ground. `reach` is how far it may be from the camera.
    /// Returns whether it jumped.
    bool step(const Playground &settings, HeldKeys keys, bool isRooted, double seconds, Vec2 reach);
    /// Sets each input of the project to its `bodyValueOf`.
    void feed(Player &player, const Project &project, bool hasJumped) const;
};

/// The project's own, or else those that its inputs and stage suggest.
Playground playgroundOf(const Project &project);

/// What an input of that kind can be set to.
std::vector<BodyValue> bodyValuesFor(InputKind kind);
/// Its `fedBy`, or else the value of its own name, if that suits its kind.
BodyValue bodyValueOf(const Input &input);
/// Has the body set the input to that, whatever its name.
void feedBy(Input &input, BodyValue value);

} // namespace fliptween
