#pragma once

#include "runtime/model/sprites.h"

#include <QImage>

namespace fliptween {

/// Whole cells across and down.
PixelPair gridCount(const Grid &grid, QSize image);

/// The cell size at which `count` cells fill the image, under the grid's margin and spacing.
PixelPair cellForCount(const Grid &grid, QSize image, PixelPair count);

PixelRect gridCell(const Grid &grid, int column, int row);

/// The cells that hold a visible pixel, in reading order. `image` is ARGB32.
/// Throws Error if there are none, or too many.
std::vector<PixelRect> drawnCells(const QImage &image, const Grid &grid);

/// Under the middle of the cells, at the lowest visible pixel of any of them.
Vec2 feetOf(const QImage &image, const std::vector<PixelRect> &cells);

/// The finest grid without margin or spacing whose lines cut no sprite.
Grid detectGrid(const QImage &image);

} // namespace fliptween
