#pragma once

#include "authoring/export/pictures/movie.h"

namespace fliptween {

/// One frame of an APNG or a WebP: a rectangle whose pixels, alpha included, replace those under it.
struct ChangedArea {
    /// ARGB32, not premultiplied.
    QImage pixels;
    /// Both coordinates are even, as WebP needs.
    QPoint corner;
    /// Milliseconds, at most 65,535, as APNG needs.
    int delay;
};

/// Gives `store` the whole first picture, and then what each other changes. Equal pictures in a row
/// become one. The movie's clock counts milliseconds.
void forEachChange(Movie &movie, const Progress &progress, const std::function<void(const ChangedArea &)> &store);

/// Goes back to write a count or a size that is known only at the end. Throws Error.
void overwriteHeader(QIODevice &file, qint64 position, const QByteArray &bytes);

} // namespace fliptween
