#pragma once

#include "authoring/slice/clues.h"
#include "authoring/slice/silhouette.h"

namespace fliptween {

/// A way to cut a sheet, and the evidence for it.
struct Candidate {
    CutMethod method;
    Evidence evidence;
    /// How many frames islands give. It is 0 for a grid, whose frames are counted only if it is offered.
    int frames = 0;
};

/// How the patches of a sheet lie in the first `count` columns and rows of a grid.
Evidence weighFigures(const std::vector<PixelRect> &patches, const Grid &grid, PixelPair count);

/// The islands whose threshold and `join` give whole figures. `drawn` is of `pixels` at threshold 0, and
/// `solid` are its patches at `faintAlpha`. Nothing if there is one figure, or too many.
/// Throws Cancelled.
std::optional<Candidate> guessIslands(const Pixels &pixels, const Silhouette &drawn,
                                      const std::vector<PixelRect> &solid, const Progress &progress);

/// The alpha up to which a pixel may be a glow or a shadow, which can link figures.
inline constexpr int faintAlpha = 24;

} // namespace fliptween
