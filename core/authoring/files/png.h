#pragma once

#include <QImage>

// Every PNG that Fliptween writes comes from here, so that equal pixels give equal bytes on any screen.

namespace fliptween {

/// False if it could not be written.
bool writePng(QImage image, QIODevice &device);

/// These two throw Error if memory runs out.
QByteArray pngBytes(const QImage &image);
/// A `data:` URL.
std::string pngAddress(const QImage &image);

} // namespace fliptween
