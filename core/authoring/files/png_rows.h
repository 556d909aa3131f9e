#pragma once

#include <QImage>

namespace fliptween {

/// The data of a PNG's IDAT chunks, for an ARGB32 image as 8-bit RGBA. It filters and compresses as libpng does by
/// default, but in loops that the compiler turns into vector instructions. Throws std::bad_alloc.
QByteArray compressedPngRows(const QImage &image);

} // namespace fliptween
