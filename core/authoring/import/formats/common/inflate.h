#pragma once

#include <QByteArray>

namespace fliptween {

/// Of one layer, cel or tileset, and of the canvases of nested groups together.
inline constexpr qint64 mostBytesAtOnce = qint64(1) << 30;

/// Exactly `size` bytes of a zlib stream. Throws Error with the cause.
QByteArray inflated(QByteArrayView stream, qint64 size);

} // namespace fliptween
