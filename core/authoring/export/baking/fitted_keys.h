#pragma once

#include "authoring/export/baking/polyline.h"

namespace fliptween::baking {

/// As `toKeys` for numbers, but with a Bézier wherever one can stand for several straight lines.
/// The keys stay within `tolerance` of the line, rounding included.
std::vector<Key> toFittedKeys(const Polyline &line, double tolerance);

} // namespace fliptween::baking
