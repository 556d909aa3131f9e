#pragma once

#include "authoring/slice/silhouette.h"

namespace fliptween {

/// The colour that an opaque picture's sprites were drawn on.
struct Background {
    QRgb color = 0;
    /// How far from `color` lossy compression has left its pixels; 0 if they are exact.
    int noise = 0;
};

/// Nothing if the picture has transparency, or is painted all over.
std::optional<Background> findBackground(const Pixels &pixels);
std::optional<Background> findBackground(const QImage &image);

/// A copy in which the background, and any lines ruled between the cells, are transparent. Null if there
/// is neither, or nothing else.
QImage withoutBackground(const Pixels &pixels);

} // namespace fliptween
