#include "authoring/files/png.h"

#include "authoring/files/png_chunks.h"
#include "authoring/files/png_rows.h"
#include "authoring/files/text.h"

#include <QBuffer>
#include <QtEndian>

namespace fliptween {
namespace {

QByteArray pngByQt(const QImage &image)
{
    QBuffer buffer;
    if (!image.save(&buffer, "png"))
        throw std::bad_alloc();
    return buffer.data();
}

/// The same bytes, sooner. Qt writes one pixel of it, for the chunks that go before the pixels.
QByteArray pngWithOwnRows(const QImage &image)
{
    constexpr qsizetype chunkSize = 8192;
    QByteArray sample = pngByQt(image.copy(0, 0, 1, 1));
    QBuffer chunks(&sample);
    chunks.open(QIODevice::ReadOnly);
    QByteArray png = chunks.read(pngSignature.size());
    for (PngChunk chunk = readPngChunk(chunks); chunk.type != "IDAT"; chunk = readPngChunk(chunks)) {
        if (chunk.type == "IHDR") {
            qToBigEndian<qint32>(image.width(), chunk.data.data());
            qToBigEndian<qint32>(image.height(), chunk.data.data() + 4);
        }
        png += chunk.bytes();
    }
    const QByteArray rows = compressedPngRows(image);
    for (qsizetype start = 0; start < rows.size(); start += chunkSize)
        png += PngChunk{"IDAT", rows.mid(start, chunkSize)}.bytes();
    return png += PngChunk{"IEND"}.bytes();
}

} // namespace

QByteArray pngBytes(QImage image)
{
    // 96 to the inch, where Qt would take the screen's.
    constexpr int dotsPerMetre = 3780;
    image.setDotsPerMeterX(dotsPerMetre);
    image.setDotsPerMeterY(dotsPerMetre);
    // For up to 16 KB, or a single row or column, libpng has other settings. Past a million pixels a side, it refuses.
    const auto [least, most] = std::minmax({image.width(), image.height()});
    const bool isLarge = image.sizeInBytes() > 16384 && least > 1 && most <= 1'000'000;
    return image.format() == QImage::Format_ARGB32 && isLarge ? pngWithOwnRows(image) : pngByQt(image);
}

std::string pngAddress(const QByteArray &png)
{
    return "data:image/png;base64," + png.toBase64().toStdString();
}

} // namespace fliptween
