#pragma once

#include "authoring/files/progress.h"
#include "runtime/model/sprites.h"

#include <QImage>

namespace fliptween {

inline PixelRect toPixelRect(QRect rect)
{
    return {rect.x(), rect.y(), rect.width(), rect.height()};
}

inline PixelPair centreOf(PixelRect rect)
{
    return {rect.x + rect.width / 2, rect.y + rect.height / 2};
}

inline bool holds(PixelRect rect, PixelPair pixel)
{
    return QRect(rect.x, rect.y, rect.width, rect.height).contains(pixel.x, pixel.y);
}

/// The part of the image that the cut covers. It is empty if the region lies outside.
PixelRect regionOf(const Cut &cut, QSize image);

/// The last of the cuts whose region holds the pixel.
std::optional<std::size_t> cutAt(const std::vector<Cut> &cuts, PixelPair pixel);

/// The frames that the cuts give, cut by cut in reading order, with a pivot at their feet and no
/// id or name. `image` is ARGB32. Throws Error or Cancelled.
std::vector<Frame> cutFrames(const QImage &image, const std::vector<Cut> &cuts, const Progress &progress = {});

} // namespace fliptween
