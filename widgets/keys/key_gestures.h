#pragma once

#include "widgets/keys/key_canvas.h"

namespace fliptween {

/// Picks the key as the modifiers say, and drags the selection by it.
std::unique_ptr<Gesture> moveKeysGesture(KeyCanvas &canvas, const KeySpot &grabbed, const Pointer &pointer);
/// `add` is being previewed, and selects its key. It and any drag of that key are one step.
std::unique_ptr<Gesture> addKeyGesture(KeyCanvas &canvas, const Document::Edit &add);
std::unique_ptr<Gesture> scaleKeysGesture(KeyCanvas &canvas, Qt::Edge edge);
std::unique_ptr<Gesture> boxSelectGesture(KeyCanvas &canvas, std::function<void(QPointF)> clicked);

/// With snapping on: the nearest of `magnets` within a few pixels, or else a round value.
double snapValue(double value, const ValueMap &map, bool snaps, const std::vector<double> &magnets = {});

} // namespace fliptween
