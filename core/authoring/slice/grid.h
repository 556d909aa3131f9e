#pragma once

#include "runtime/model/sprites.h"

#include <QImage>

namespace fliptween {

// A grid's cells follow each other at a whole pitch, and one that the region's edge cuts short is left out.
// A grid with a `count` has that many along an axis on which they fit only if some are a pixel narrower:
// - If just the last lacks a pixel, the pitch stays whole.
// - If `cell` is the region divided by the count and rounded up, each cut is at the pixel nearest to its
//   exact place.
// On any other axis, as after the image was extended, the count is not used.

/// A cell that lacks a pixel is kept only from this size on.
inline constexpr int smallestShortCell = 4;

/// The columns and rows.
PixelPair gridCount(const Grid &grid, QSize region);

/// Counted from the region's corner. It may be a pixel narrower or lower than `grid.cell`.
PixelRect gridCell(const Grid &grid, QSize region, int column, int row);

/// The grid whose `count` cells fill the region, under this margin and spacing. An axis whose count is 0
/// stays as it is. The result has a `count` only if a pitch is not whole.
Grid gridWithCount(Grid grid, QSize region, PixelPair count);

/// The grid of this cell, margin and spacing, with a `count` only if that keeps a last column or row that
/// lacks one pixel.
Grid gridWithShortCells(Grid grid, QSize region);

/// The cells that hold a visible pixel, in reading order. `image` is ARGB32, and `region` lies in
/// it. Throws Error if no cell fits, or there are too many.
std::vector<PixelRect> drawnCells(const QImage &image, const Grid &grid, std::optional<PixelRect> region = {});

/// Under the middle of the cells, at the lowest visible pixel of any of them.
Vec2 feetOf(const QImage &image, const std::vector<PixelRect> &cells);

} // namespace fliptween
