#pragma once

#include "runtime/model/animation.h"

namespace fliptween::edit {

// Each of these makes a motion take `factor` times as long, which is above 0.

/// False for a formula, which only its track's speed can stretch.
bool retimeCurve(Curve &curve, double factor);

void retimeFollow(Follow &follow, double factor);

/// About time 0. A clip or a shared curve stays as it is, and is read at another speed.
void retimeTrack(Track &track, double factor);

} // namespace fliptween::edit
