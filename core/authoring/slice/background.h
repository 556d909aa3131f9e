#pragma once

#include "authoring/slice/silhouette.h"

namespace fliptween {

/// JPEG's ringing stays within this `colorDistance` at the usual qualities.
inline constexpr int jpegNoise = 32;

/// Pure magenta, cyan, green and blue, which artists choose as backgrounds because art seldom uses them.
bool isKeyColor(QRgb color);

/// The lines of one colour that are ruled between the cells, in order.
struct GridLines {
    std::vector<int> columns;
    std::vector<int> rows;
};

/// None unless there are both columns and rows of them.
GridLines findGridLines(const Pixels &pixels);

/// The colour that an opaque picture's sprites were drawn on.
struct Background {
    QRgb color = 0;
    /// How far from `color` lossy compression has left its pixels; 0 if they are exact.
    int noise = 0;
};

/// The colour that surrounds or separates the figures, which helps to find the grid. It may be part of the
/// art too: `findColorKey` says whether it can be removed. Nothing if the picture has transparency, or
/// is painted all over.
std::optional<Background> findBackground(const Pixels &pixels);
std::optional<Background> findBackground(const QImage &image);

/// A copy in which the background, and any lines ruled between the cells, are transparent. Null if there
/// is neither, or nothing else.
QImage withoutBackground(const Pixels &pixels);

} // namespace fliptween
