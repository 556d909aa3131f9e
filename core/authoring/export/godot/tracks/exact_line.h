#pragma once

#include "authoring/export/godot/tracks/line.h"
#include "runtime/model/animation.h"

namespace fliptween::godot {

/// The track's own keys over `duration`, if it holds them in place and Godot has each of their
/// eases. A value v of the curve becomes `offset` + `gain` × v, in place of the track's own two.
std::optional<Line> exactLine(const Track &track, double duration, double gain, double offset);

} // namespace fliptween::godot
