#pragma once

#include <fliptween/easing.h>

#include <variant>

namespace fliptween {

namespace detail {
struct Access;
}

/// mass x'' = -stiffness (x - target) - damping x'. Stiffness and mass above 0, damping from 0.
struct Spring {
    double stiffness = 170;
    double damping = 26;
    double mass = 1;

    bool operator==(const Spring &) const = default;

    /// `duration` above 0 is the undamped period. `bounce` is in (-1, 1]; 0 is critical damping.
    static Spring fromDuration(double duration, double bounce);

    double duration() const;
    double bounce() const;
    /// How far a step from rest passes its target, as a share of the step.
    double overshoot() const;
    /// Seconds until a step from rest stays within `share` of its size. Infinite if undamped.
    double settleTime(double share = 0.01) const;
};

/// x' = rate (target - x), with `rate` above 0, per second.
struct Smoothing {
    double rate = 10;

    bool operator==(const Smoothing &) const = default;
};

/// A number that chases a target. It is solved, not stepped, so the frame rate has no effect.
class Follower {
public:
    /// Starts on its target, `value`. Throws Error if its numbers are out of range.
    explicit Follower(std::variant<Spring, Smoothing> dynamics, double value = 0, double velocity = 0);

    /// Keeps the present value and, for a spring, its velocity.
    void retarget(double target);
    /// `seconds` below 0 count as 0.
    void advance(double seconds);

    double value() const;
    double velocity() const;
    double target() const { return m_target; }
    /// Seconds until it stays within `distance` (above 0) of its target.
    double timeToSettle(double distance) const;

private:
    friend struct detail::Access;

    std::variant<Spring, Smoothing> m_dynamics;
    double m_from;
    double m_velocity;
    double m_target;
    double m_elapsed = 0;
};

/// A number that reaches each target in a fixed time, whatever the frame rate.
class Tween {
public:
    /// Starts at rest on `value`. Throws Error unless `duration` is above 0.
    explicit Tween(double duration, Easing easing = {}, double value = 0);

    /// Starts a new trip, unless `target` is the present one. The velocity of a trip under way
    /// carries over, and gives way to the easing during the first half of the new trip.
    void retarget(double target);
    /// `seconds` below 0 count as 0.
    void advance(double seconds);

    double value() const { return valueAt(m_elapsed); }
    double velocity() const;
    double target() const { return m_target; }
    /// 0 once it has arrived.
    double timeLeft() const;

private:
    friend struct detail::Access;

    double valueAt(double elapsed) const;

    double m_duration;
    Easing m_easing;
    double m_from;
    double m_target;
    double m_carried = 0;
    double m_elapsed;
};

} // namespace fliptween
