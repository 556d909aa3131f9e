#pragma once

#include "runtime/model/curve.h"

#include <functional>
#include <span>

namespace fliptween::edit {

/// A segment whose handles are a third of its width, by how far they rise.
struct SegmentFit {
    double out = 0;
    double in = 0;
    /// How far it strays at most, and the index of the sample where it does.
    double error = 0;
    std::size_t worst = 0;
};

/// From the first of some (time, value) samples to the last, by least squares. That suits rough data too.
SegmentFit closestSegment(std::span<const Vec2> samples);

/// Few keys that stay within `tolerance` (above 0) of `function`, with its jumps kept sharp.
/// `breaks` are rising times from the first key's to the last's, with any known kinks between.
/// The keys have no ids yet.
std::vector<Key> fitKeys(const std::function<double(double)> &function, const std::vector<double> &breaks,
                         double tolerance);

} // namespace fliptween::edit
