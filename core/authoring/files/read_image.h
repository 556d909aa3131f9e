#pragma once

#include <QImage>

namespace fliptween {

/// As ARGB32, not premultiplied, so that every value survives an export. It has none of the file's
/// metadata, and lies as it is stored, whatever its EXIF orientation: saved frames count those pixels.
/// Throws Error, naming the file.
QImage readImage(const QString &file);

/// As `readImage`, for the bytes of an image file. `file` is the name that errors give.
QImage decodeImage(const QByteArray &content, const QString &file);

} // namespace fliptween
