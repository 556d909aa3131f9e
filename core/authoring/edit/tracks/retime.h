#pragma once

#include "runtime/model/animation.h"

namespace fliptween::edit {

// Each of these makes a motion take `factor` times as long, which is above 0.

/// False for a formula, which only its track's speed can stretch.
bool retimeCurve(Curve &curve, double factor);

void retimeFollow(Follow &follow, double factor);

/// About time 0. A clip or a shared curve stays as it is, and is read at another speed.
void retimeTrack(Track &track, double factor);

/// A recipe that has these two settings, in seconds, happens once, and is not fitted to its animation's length.
inline constexpr const char *startSetting = "start";
inline constexpr const char *lastsSetting = "lasts";
bool isMoment(const RecipeTag &tag);

} // namespace fliptween::edit
