#pragma once

#include "authoring/slice/silhouette.h"

namespace fliptween {

/// The colour that an opaque picture's sprites were drawn on.
struct Paper {
    QRgb color = 0;
    /// How far from `color` lossy compression has left its pixels; 0 if they are exact.
    int noise = 0;
};

/// Nothing if the picture has transparency, or is painted all over.
std::optional<Paper> findPaper(const Pixels &pixels);
std::optional<Paper> findPaper(const QImage &image);

/// A copy in which the paper, and any lines ruled between the cells, are transparent. Null if there
/// is neither, or nothing else.
QImage withoutPaper(const Pixels &pixels);

} // namespace fliptween
