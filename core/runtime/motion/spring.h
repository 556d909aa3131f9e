#pragma once

#include <fliptween/follower.h>

namespace fliptween {

using Dynamics = std::variant<Spring, Smoothing>;

struct MotionState {
    double value = 0;
    double velocity = 0;
};

/// The state `time` seconds later, for a target that stays at 0. Exact in every damping regime.
MotionState decay(const Spring &spring, MotionState start, double time);
MotionState decay(const Dynamics &dynamics, MotionState start, double time);

/// The same for a target that starts at `target.value` and moves at `target.velocity`.
MotionState chaseRamp(const Dynamics &dynamics, MotionState start, MotionState target, double time);

/// The last time at which the value is `distance` from a target at 0. May be infinite.
double settleTime(const Dynamics &dynamics, MotionState start, double distance);

} // namespace fliptween
