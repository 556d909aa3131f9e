#pragma once

namespace fliptween {

struct Parcel;

/// Gives each frame in `guessedPivots` a pivot at the character's feet: one for all frames of a
/// size, and for other sizes the one that stands the character on the same spot.
void placeFeet(Parcel &parcel);

} // namespace fliptween
