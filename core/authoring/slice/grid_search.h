#pragma once

#include "authoring/slice/figures.h"

namespace fliptween {

/// The plausible grids with their evidence, in no order. One cell for the whole is among them.
/// `drawn` and `patches` are of `pixels`, which are not blank. Throws Cancelled.
std::vector<Candidate> weighGrids(const Pixels &pixels, const Silhouette &drawn, const std::vector<PixelRect> &patches,
                                  std::vector<PixelPair> hintedCells, const Progress &progress);

} // namespace fliptween
