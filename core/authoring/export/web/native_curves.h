#pragma once

#include "authoring/export/web/lanes.h"

namespace fliptween::web {

/// A number over one pass of an animation, and what is known of its shape.
struct NumberMotion {
    /// A track that it is made of, unless that one follows.
    struct Source {
        const Track *track;
        const Curve *curve;
        const Signal *signal;
    };

    std::function<double(double)> at;
    /// Rising times, between which it is nearly straight.
    std::vector<double> bends;
    double duration;
    double tolerance;
    /// The format clamps its keys to [0, 1].
    bool isShare = false;
    std::vector<Source> sources = {};
};

/// Keys from 0 to the duration. Each stretch that one of the dialect's eases reproduces is one
/// segment, and the rest is baked. Throws Error or Cancelled.
std::vector<Key> nativeKeys(const NumberMotion &motion, Dialect dialect, baking::Context &context);

} // namespace fliptween::web
