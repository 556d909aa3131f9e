#pragma once

#include "runtime/json/field_reader.h"

namespace fliptween {

/// Reads the members of a curve, and finishes the object.
Curve readCurve(ObjectReader &in);
/// Reads whichever of `spring`, `smooth` and `tween` the object has.
FollowMethod readFollowMethod(ObjectReader &in);
Track readTrack(ObjectReader &in);

} // namespace fliptween
