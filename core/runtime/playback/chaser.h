#pragma once

#include "runtime/compiled/compiled_node.h"

#include <span>

namespace fliptween {

/// One node on its way to the target that a game gave it.
class Chaser {
public:
    explicit Chaser(const CompiledNode &node);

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
