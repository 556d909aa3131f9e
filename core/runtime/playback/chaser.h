#pragma once

#include "runtime/compiled/compiled_node.h"

#include <span>

namespace fliptween {

/// One node on its way to the target that a game gave it.
class Chaser {
public:
    /// All that it remembers.
    struct Progress {
        /// Along one axis: how it set out, the seconds since, and where that has led.
        struct Trip {
            double from = 0, fromVelocity = 0, target = 0, elapsed = 0, value = 0, velocity = 0;
        };

        std::array<Trip, 2> trips;
        std::optional<double> timeLeft;
        std::optional<bool> flipped;
    };

    explicit Chaser(const CompiledNode &node);

    Progress progress() const;
    /// If the node's chase has changed since, it sets out anew from where it was, at the velocity that it had.
    void resume(const Progress &progress);

    /// False if that was its target already.
    bool moveTo(Vec2 target);
    /// True if it arrives with this step.
    bool advance(double seconds);
    /// Absent unless it is under way.
    std::optional<double> timeToArrive() const { return m_timeLeft; }
    /// Moves the node from its rest position to the present one, and turns it.
    void apply(std::span<PropertyValues> copies) const;

private:
    using Axis = std::variant<Follower, Tween>;

    static Axis makeAxis(const FollowMethod &method, double start);
    Vec2 position() const;

    Facing m_faces;
    Vec2 m_rest;
    std::array<Axis, 2> m_axes;
    std::optional<double> m_timeLeft;
    std::optional<bool> m_flipped;
};

} // namespace fliptween
