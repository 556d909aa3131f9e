#pragma once

#include "runtime/compiled/scene_data.h"
#include "runtime/playback/playhead.h"

#include <fliptween/player.h>

#include <span>

namespace fliptween {

/// A weight that moves to its goal at a steady rate.
struct Fade {
    explicit Fade(double weight) : from(weight), goal(weight) {}

    double weight() const { return isOver() ? goal : std::lerp(from, goal, elapsed / length); }
    bool isOver() const { return elapsed >= length - instant; }
    void advance(double seconds) { elapsed += isOver() ? 0 : seconds; }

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
    enum class Role : std::uint8_t { Base, Layer };
    /// Only an active play can still report its end; a leaving one fires no events either.
    enum class State : std::uint8_t { Active, Finished, Leaving };

    PlayId id;
    std::size_t animation;
    Playhead playhead;
    Fade fade;
    double speed;
    /// Seconds that a layer takes to leave when it finishes.
    double fadeOut;
    Role role;
    State state = State::Active;
};

/// The sum of the weights of all but the layers.
inline double baseWeight(std::span<const Play> plays)
{
    double total = 0;
    for (const Play &play : plays)
        total += play.role == Play::Role::Base ? play.fade.weight() : 0;
    return total;
}

} // namespace fliptween
