#pragma once

#include "authoring/slice/figures.h"

// What detection weighs before it picks its guesses. The tool behind scripts/fit-detector prints this.

namespace fliptween {

/// Every way to cut an ARGB32 image that detection considers without hints, in no order.
std::vector<Candidate> weighCandidates(const QImage &image);

/// The distance from cell to cell, with 0 for an axis that is not divided. Grids of one pitch give the
/// same frames but for their blank borders, so only the best of them is offered.
PixelPair pitchOf(const Grid &grid, QSize region);

} // namespace fliptween
