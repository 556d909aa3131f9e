#pragma once

#include "runtime/compiled/scene_data.h"
#include "runtime/playback/copy_block.h"
#include "runtime/playback/playhead.h"

#include <fliptween/player.h>

#include <span>

namespace fliptween {

/// A weight that moves to its goal at a steady rate.
class Fade {
public:
    explicit Fade(double weight) : m_from(weight), m_goal(weight) {}

    double weight() const { return isOver() ? m_goal : std::lerp(m_from, m_goal, m_elapsed / m_length); }
    bool isOver() const { return m_elapsed >= m_length - instant; }
    void advance(double seconds) { m_elapsed += seconds; }

    void start(double goal, double seconds)
    {
        m_from = weight();
        m_goal = goal;
        m_length = seconds;
        m_elapsed = 0;
    }

private:
    double m_from;
    double m_goal;
    double m_length = 0;
    double m_elapsed = 0;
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

/// Takes a block of copies from rest to their values under all of `plays`. `scratch` is as long as `mixed`.
/// Returns the properties that tracks drive.
PropertySet mixPlays(const detail::SceneData &scene, std::span<const Play> plays, const CopyBlock &copies,
                     std::span<PropertyValues> mixed, std::span<PropertyValues> scratch);

} // namespace fliptween
