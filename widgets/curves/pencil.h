#pragma once

#include "widgets/curves/plot.h"

namespace fliptween {

/// Draws over the plot's track. The keys follow the line as it grows.
std::unique_ptr<Gesture> pencilGesture(KeyCanvas &canvas, const Plot &plot, const Pointer &pointer);

} // namespace fliptween
