#pragma once

#include "authoring/export/baking/trace.h"
#include "runtime/editing/compiled_project.h"

namespace fliptween::web {

/// The language that is written, which decides the eases that can be used.
enum class Dialect { Css, Smil };

/// What a browser animates. Scale, stretch and flips are folded into `ScaleX` and `ScaleY`, and a
/// path's direction into `Rotation`. The path itself is in `X` and `Y`, unless `Progress` varies.
/// `RideX` and `RideY` are the ridden point, which keeps the parent's time.
enum class Channel { RideX, RideY, X, Y, Progress, Rotation, ScaleX, ScaleY, Opacity, Visible, Frame, Tint };
inline constexpr std::size_t channelCount = 12;

/// One channel of one node, over one pass of an animation.
struct Lane {
    KeyValue rest;
    /// One key if nothing changes. Otherwise they run from 0 to the duration, two at one time are
    /// a jump, and each ease is linear, hold or one that the dialect has.
    std::vector<Key> keys;

    bool varies() const { return keys.size() > 1; }
    bool isAtRest() const { return !varies() && first() == rest; }
    const KeyValue &first() const { return keys.front().value; }
    bool isAlways(const KeyValue &value) const { return !varies() && first() == value; }
};

/// One node's lanes, without the lag and offset of its copies.
struct Lanes {
    std::array<Lane, channelCount> all;

    Lane &operator[](Channel channel) { return all[static_cast<std::size_t>(channel)]; }
    const Lane &operator[](Channel channel) const { return all[static_cast<std::size_t>(channel)]; }
};

/// The lanes of every node in an animation, or at rest for `noIndex`. They use the dialect's curves
/// where those are exact, and straight lines within the context's tolerance elsewhere.
/// Throws Error or Cancelled.
std::vector<Lanes> planLanes(const CompiledProject &scene, std::size_t animation, Dialect dialect,
                             baking::Context &context);

} // namespace fliptween::web
