#pragma once

#include <QIODevice>

namespace fliptween {

inline constexpr QByteArrayView pngSignature("\x89PNG\r\n\x1a\n");

struct PngChunk {
    /// Four letters.
    QByteArray type;
    QByteArray data = {};

    /// As a file holds it, with its length and checksum.
    QByteArray bytes() const;
};

/// Reads the next chunk of a PNG. Throws Error with the cause if it is cut short, or if it holds
/// the header, the palette or pixels and its checksum is wrong.
PngChunk readPngChunk(QIODevice &png);

/// The data of the first such chunk ahead of the pixels. Empty if there is none, or if the file is no PNG.
QByteArray findPngChunk(const QString &file, QByteArrayView type);

} // namespace fliptween
