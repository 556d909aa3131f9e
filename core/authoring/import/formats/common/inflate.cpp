#include "authoring/import/formats/common/inflate.h"

#include "authoring/files/text.h"

#define ZLIB_CONST
#include <zlib.h>

namespace fliptween {

QByteArray inflated(QByteArrayView stream, qint64 size)
{
    // Deflate can do no better.
    constexpr qint64 bestCompression = 1032;
    const QString damaged = Text::tr("it is damaged: its pixels cannot be unpacked");
    if (size > stream.size() * bestCompression)
        fail(damaged);
    if (size > mostBytesAtOnce)
        fail(Text::tr("a cel or tileset is too large"));

    QByteArray bytes(size, Qt::Uninitialized);
    z_stream zlib{};
    zlib.next_in = reinterpret_cast<const Bytef *>(stream.data());
    zlib.avail_in = static_cast<uInt>(stream.size());
    zlib.next_out = reinterpret_cast<Bytef *>(bytes.data());
    zlib.avail_out = static_cast<uInt>(size);
    const bool isSound = inflateInit(&zlib) == Z_OK && inflate(&zlib, Z_FINISH) != Z_DATA_ERROR;
    inflateEnd(&zlib);
    if (!isSound || zlib.avail_out > 0)
        fail(damaged);
    return bytes;
}

} // namespace fliptween
