#pragma once

#include "runtime/compiled/scene_data.h"
#include "runtime/playback/copy_block.h"
#include "runtime/playback/playhead.h"

#include <fliptween/player.h>

#include <span>

namespace fliptween {

/// A weight that moves to its goal at a steady rate.
struct Fade {
    explicit Fade(double weight) : from(weight), goal(weight) {}

    double weight() const { return isOver() ? goal : std::lerp(from, goal, elapsed / length); }
    bool isOver() const { return elapsed >= length - instant; }
    void advance(double seconds) { elapsed += seconds; }

    void start(double to, double seconds)
    {
        from = weight();
        goal = to;
        length = seconds;
        elapsed = 0;
    }

    double from;
    double goal;
    /// Both in seconds.
    double length = 0;
    double elapsed = 0;
};

/// One animation in a player's mix.
struct Play {
    enum class Role { Base, Layer };
    /// Only an active play can still report its end; a leaving one fires no events either.
    enum class State { Active, Finished, Leaving };

    PlayId id;
    std::size_t animation;
    Role role;
    Playhead playhead;
    Fade fade;
    double speed;
    /// Seconds that a layer takes to leave when it finishes.
    double fadeOut;
    State state = State::Active;
};

/// The sum of the weights of all but the layers.
double baseWeight(std::span<const Play> plays);

/// Takes a block of copies to their values under all of `plays`. They come at rest, or if `isOverMachines`, in a pose
/// that takes the place of the rest pose in the mix. `scratch` is as long as `mixed`.
/// Returns the properties that tracks drive.
PropertySet mixPlays(const detail::SceneData &scene, std::span<const Play> plays, const CopyBlock &copies,
                     bool isOverMachines, std::span<PropertyValues> mixed, std::span<PropertyValues> scratch);

} // namespace fliptween
