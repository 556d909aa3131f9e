#pragma once

#include "runtime/model/sprites.h"

namespace fliptween {

/// How bare sheets are cut and keyed, and what a bad file does.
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
    /// Whether the import fails if a path that it was given cannot be used. A bad file inside a folder never fails it.
    bool needsEveryPath = false;
    /// Whether each layer or image becomes a node. Nothing is cut then.
    bool asParts = false;
};

} // namespace fliptween
