#pragma once

#include "authoring/export/pictures/movie.h"

namespace fliptween {

/// One frame of an APNG or a WebP: a rectangle whose pixels, alpha included, replace those under it.
struct ChangedArea {
    /// Both coordinates of its corner are even, as WebP needs.
    QRect area;
    /// Milliseconds, at most 65,535, as APNG needs.
    int delay;
    /// Its pixels, as the format holds them.
    QByteArray compressed;
};

/// Gives `store` the whole first picture, and then what each other changes. Equal pictures in a row
/// become one. The movie's clock counts milliseconds. `compress` runs on other threads, and gets ARGB32
/// that is not premultiplied.
void forEachChange(const Movie &movie, const Progress &progress, QByteArray (*compress)(const QImage &),
                   const std::function<void(const ChangedArea &)> &store);

/// Goes back to write a count or a size that is known only at the end. Throws Error.
void overwriteHeader(QIODevice &file, qint64 position, const QByteArray &bytes);

} // namespace fliptween
