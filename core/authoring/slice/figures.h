#pragma once

#include "authoring/slice/clues.h"
#include "authoring/slice/silhouette.h"

namespace fliptween {

/// A way to cut a sheet, and what speaks for it.
struct Candidate {
    CutMethod method;
    Evidence evidence;
    /// For islands; a grid's are counted only if it is offered.
    int frames = 0;
};

/// How the patches of a sheet lie in the first `count` columns and rows of a grid.
Evidence weighFigures(const std::vector<PixelRect> &patches, const Grid &grid, PixelPair count);

/// The threshold and the joining that give whole figures. `drawn` is of `pixels` at threshold 0, and
/// `solid` are the patches without their haze. Nothing if there is one figure, or too many.
/// Throws Cancelled.
std::optional<Candidate> guessIslands(const Pixels &pixels, const Silhouette &drawn,
                                      const std::vector<PixelRect> &solid, const Progress &progress);

/// The alpha up to which a pixel is haze: a glow or a shadow, which may reach other figures.
inline constexpr int hazeAlpha = 24;

} // namespace fliptween
