#pragma once

#include "authoring/import/formats/common/timeline.h"

namespace fliptween {

/// Artists keep many sprites on one untagged Aseprite frame, with a slice around each. If `art` is such
/// a frame, this replaces its sprite with those. It returns false, and changes nothing, if the slices
/// look like hit boxes and pivots.
bool cutSliceSprites(Art &art, const Timeline &timeline);

} // namespace fliptween
