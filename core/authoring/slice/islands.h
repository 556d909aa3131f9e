#pragma once

#include "authoring/files/progress.h"
#include "runtime/model/sprites.h"

#include <QImage>

namespace fliptween {

/// The bounds of the patches in a region of an ARGB32 image, in reading order.
/// Throws Error if there are too many, or Cancelled.
std::vector<PixelRect> findIslands(const QImage &image, const Islands &islands, PixelRect region,
                                   const Progress &progress = {});

/// A frame for each of `bounds`, with no id or name. All get one `size` and one `pivot`, and each
/// the `offset` that keeps the figure steady from frame to frame.
std::vector<Frame> alignIslands(const QImage &image, const Islands &islands, const std::vector<PixelRect> &bounds);

} // namespace fliptween
