#pragma once

#include "widgets/keys/key_canvas.h"

namespace fliptween {

/// Selects a track that has no keys to grab, and drags all its motion: in time, and in value where the canvas shows it.
std::unique_ptr<Gesture> slideTrackGesture(KeyCanvas &canvas, TrackId track);

} // namespace fliptween
