#pragma once

#include "runtime/motion/ease.h"

#include <cstdint>

namespace fliptween {

enum class WaveShape { Sine, Triangle, Saw, Square };

/// Runs from 0 to 1, and starts at 0.
struct Wave {
    WaveShape shape = WaveShape::Sine;
    double period = 1;
    Ease ease = ease::Linear{};

    bool operator==(const Wave &) const = default;
    double at(double time) const;

    /// The steps of a sine before and after its cosine, for callers that take many cosines at once. The first gives the
    /// angle at `inCycle` seconds into a period. The second gives the value before the ease.
    double sineDegrees(double inCycle) const { return 360 * (inCycle / period); }
    static double sineShare(double cosine) { return (1 - cosine) / 2; }
};

/// Smooth, from -1 to 1, with `frequency` random values a second.
struct Noise {
    std::int64_t seed = 0;
    double frequency = 1;

    bool operator==(const Noise &) const = default;
    double at(double time) const;
};

/// From 0 to below 1, by integer arithmetic alone, so that it is the same on every platform.
/// Only the low 32 bits of each argument count.
double seededRandom(std::int64_t seed, std::int64_t index);

/// The height of a ball dropped at time 0.
struct Bounce {
    double height = 60;
    double gravity = 980;
    double restitution = 0.8;
    double restSpeed = 0;

    bool operator==(const Bounce &) const = default;
    double at(double time) const;

    /// Impacts are numbered from 0. The count is infinite for a ball that never rests.
    double impactCount() const;
    double impactTime(double number) const;
    /// The speed of an impact, as a share of the first one's.
    double impactStrength(double number) const;
    /// The latest impact up to `time`, or -1.
    double lastImpact(double time) const;
    /// Jumps to each impact's strength, and eases back to 0 in `recovery` seconds.
    double impactPulse(double time, double recovery) const;
};

} // namespace fliptween
