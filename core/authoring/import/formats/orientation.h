#pragma once

#include <QImage>
#include <QImageIOHandler>

namespace fliptween {

/// The value of tag 0x0112 in the first directory of EXIF data, from 1 to 8; or 1 if it has none.
std::size_t exifOrientation(const QByteArray &exif);

/// What the EXIF data of a JPEG, TIFF, PNG or WebP file says must be done to show it. Damaged data says nothing.
QImageIOHandler::Transformations orientationOf(const QString &file);

QImage upright(const QImage &stored, QImageIOHandler::Transformations orientation);

} // namespace fliptween
