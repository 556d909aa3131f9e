#pragma once

#include "runtime/model/curve.h"

#include <functional>

namespace fliptween::edit {

/// Few keys that stay within `tolerance` (above 0) of `function`, with its jumps kept sharp.
/// `breaks` are rising times from the first key's to the last's, with any known kinks between.
/// The keys have no ids yet.
std::vector<Key> fitKeys(const std::function<double(double)> &function, const std::vector<double> &breaks,
                         double tolerance);

} // namespace fliptween::edit
