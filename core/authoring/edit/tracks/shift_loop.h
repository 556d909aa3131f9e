#pragma once

#include "runtime/model/project.h"

namespace fliptween::edit {

/// Makes the tracks, which are of one animation, play `seconds` later. What passes the end comes in at the start, and
/// no key is moved outside the animation. Throws Error for a clip that does not fill it with whole passes.
void shiftLoop(Project &project, const std::vector<TrackId> &tracks, double seconds);

} // namespace fliptween::edit
