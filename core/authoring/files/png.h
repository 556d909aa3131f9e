#pragma once

#include <QImage>

// Every PNG that Fliptween writes comes from here, so that equal pixels give equal bytes on any screen.

namespace fliptween {

/// Throws Error if memory runs out.
QByteArray pngBytes(QImage image);
/// A `data:` URL of what that gave.
std::string pngAddress(const QByteArray &png);

} // namespace fliptween
