#include "authoring/files/png_chunks.h"

#include "authoring/files/text.h"

#include <QFile>
#include <QtEndian>

#include <zlib.h>

#include <optional>

namespace fliptween {
namespace {

QByteArray pngNumber(quint32 value)
{
    QByteArray bytes(4, '\0');
    qToBigEndian(value, bytes.data());
    return bytes;
}

QByteArray checksumOf(const PngChunk &chunk)
{
    uLong sum = 0;
    for (const QByteArray &part : {chunk.type, chunk.data})
        sum = crc32_z(sum, reinterpret_cast<const Bytef *>(part.constData()), static_cast<z_size_t>(part.size()));
    return pngNumber(static_cast<quint32>(sum));
}

/// Takes a chunk's length and type. Nothing if the file is too short to hold its data.
std::optional<std::pair<quint32, QByteArray>> readChunkStart(QIODevice &png)
{
    const QByteArray start = png.read(8);
    if (start.size() < 8 || qFromBigEndian<quint32>(start.constData()) > png.size() - png.pos())
        return std::nullopt;
    return std::pair(qFromBigEndian<quint32>(start.constData()), start.sliced(4));
}

} // namespace

QByteArray PngChunk::bytes() const
{
    return pngNumber(static_cast<quint32>(data.size())) + type + data + checksumOf(*this);
}

PngChunk readPngChunk(QIODevice &png)
{
    const auto start = readChunkStart(png);
    if (!start)
        fail(Text::tr("it is cut short"));
    PngChunk chunk{start->second, png.read(start->first)};
    const QByteArray checksum = png.read(4);
    const bool isNeeded = chunk.type == "IHDR" || chunk.type == "PLTE" || chunk.type == "IDAT";
    if (isNeeded && checksum != checksumOf(chunk))
        fail(checksum.size() < 4 ? Text::tr("it is cut short") : Text::tr("it is damaged: a checksum is wrong"));
    return chunk;
}

QByteArray findPngChunk(const QString &file, QByteArrayView type)
{
    QFile png(file);
    if (!png.open(QIODevice::ReadOnly) || png.read(pngSignature.size()) != pngSignature)
        return {};
    for (auto start = readChunkStart(png); start && start->second != "IDAT"; start = readChunkStart(png)) {
        if (start->second == type)
            return png.read(start->first);
        png.skip(qint64{start->first} + 4);
    }
    return {};
}

} // namespace fliptween
