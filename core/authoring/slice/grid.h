#pragma once

#include "runtime/model/sprites.h"

#include <QImage>

namespace fliptween {

/// Whole cells across and down.
PixelPair gridCount(const Grid &grid, QSize image);

/// The cell size at which `count` cells fill the image, under the grid's margin and spacing.
PixelPair cellForCount(const Grid &grid, QSize image, PixelPair count);

PixelRect gridCell(const Grid &grid, int column, int row);

/// The cells that hold a visible pixel, in reading order. `image` is ARGB32, and `region` lies in
/// it. Throws Error if no cell fits, or there are too many.
std::vector<PixelRect> drawnCells(const QImage &image, const Grid &grid, std::optional<PixelRect> region = {});

/// Under the middle of the cells, at the lowest visible pixel of any of them.
Vec2 feetOf(const QImage &image, const std::vector<PixelRect> &cells);

} // namespace fliptween
