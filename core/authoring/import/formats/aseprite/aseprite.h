#pragma once

#include "authoring/files/progress.h"
#include "authoring/import/formats/common/art.h"

namespace fliptween {

/// Its frames are named `name_0`, `name_1` and so on, and without tags they play as one called `name`.
/// Sprites that it keeps as slices are named after those. Throws Error with the cause, or Cancelled.
Art readAseprite(QByteArrayView bytes, const std::string &name, const Progress &progress = {});

/// A part for each visible layer and group. A layer that changes has a sprite for each frame, and a tag for each of the
/// file's. Opacities are in the pixels.
Art readAsepriteParts(QByteArrayView bytes, const std::string &name, const Progress &progress = {});
/// Whether the bytes start as an Aseprite file does.
bool startsAsAseprite(QByteArrayView bytes);

} // namespace fliptween
