#pragma once

#include "runtime/model/sprites.h"

namespace fliptween {

/// How bare sheets are cut and keyed.
struct ImportOptions {
    /// Detected if absent. A grid with a `count` gets its cell from the size of each sheet.
    std::optional<CutMethod> method = {};
    std::optional<PixelRect> region = {};
    /// The size of frame that the character has already.
    std::optional<PixelPair> usualCell = {};
    /// A colour to make transparent in all the art.
    std::optional<Color> colorKey = {};
    /// Without a `colorKey`, whether a bare sheet's background is looked for and made transparent.
    bool findsColorKey = true;
};

} // namespace fliptween
