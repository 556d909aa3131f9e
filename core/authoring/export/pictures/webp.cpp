#include "authoring/export/pictures/changes.h"
#include "authoring/export/pictures/formats.h"
#include "authoring/files/text.h"

#include <webp/encode.h>

#include <QIODevice>
#include <QtEndian>

#include <memory>

// libwebp compresses each frame. The container is written here, as libwebp's own animation encoder
// holds every frame in memory until the end.

namespace fliptween {
namespace {

/// "RIFF", the size of what follows, and "WEBP".
constexpr qsizetype riffHeaderSize = 12;
constexpr qint64 largestWebp = 0xfffffffe;

QByteArray littleEndian(qint64 value, int bytes)
{
    QByteArray all(8, 0);
    qToLittleEndian(value, all.data());
    return all.first(bytes);
}

/// The size of `data` is even, so it needs no padding.
QByteArray riffChunk(const char *type, const QByteArray &data)
{
    return type + littleEndian(data.size(), 4) + data;
}

QByteArray webpSize(QSize size)
{
    return littleEndian(size.width() - 1, 3) + littleEndian(size.height() - 1, 3);
}

/// A whole VP8L chunk, with its padding.
QByteArray losslessChunk(const QImage &pixels)
{
    const QImage rgba = pixels.convertToFormat(QImage::Format_RGBA8888);
    std::uint8_t *bytes = nullptr;
    const std::size_t size = WebPEncodeLosslessRGBA(rgba.constBits(), rgba.width(), rgba.height(),
                                                    static_cast<int>(rgba.bytesPerLine()), &bytes);
    const std::unique_ptr<std::uint8_t, decltype(&WebPFree)> owned(bytes, WebPFree);
    if (size == 0)
        throw std::bad_alloc();
    return QByteArrayView(bytes, static_cast<qsizetype>(size)).sliced(riffHeaderSize).toByteArray();
}

void encodeWebp(Movie &movie, QIODevice &file, const Progress &progress)
{
    constexpr int hasAlphaAndAnimation = 0x12;
    constexpr int clearBackground = 0;
    constexpr int replacesWithoutBlending = 0x02;
    file.write(riffChunk("RIFF", "WEBP"));
    file.write(riffChunk("VP8X", littleEndian(hasAlphaAndAnimation, 4) + webpSize(movie.size())));
    file.write(riffChunk("ANIM", littleEndian(clearBackground, 4) + littleEndian(movie.loops() ? 0 : 1, 2)));
    forEachChange(movie, progress, losslessChunk, [&](const ChangedArea &change) {
        file.write(riffChunk("ANMF", littleEndian(change.area.x() / 2, 3) + littleEndian(change.area.y() / 2, 3)
                                         + webpSize(change.area.size()) + littleEndian(change.delay, 3)
                                         + littleEndian(replacesWithoutBlending, 1) + change.compressed));
        if (file.pos() > largestWebp)
            fail(Text::tr("a WebP cannot be larger than 4 GB; lower the scale or the frame rate"));
    });
    overwriteHeader(file, 4, littleEndian(file.pos() - 8, 4));
}

} // namespace

void writeWebp(ExportJob &job)
{
    writeMovie(job, MovieClock::milliseconds(), [&](Movie &movie, QIODevice &file, const Progress &progress) {
        if (std::max(movie.size().width(), movie.size().height()) > WEBP_MAX_DIMENSION)
            refuse(job, Text::tr("a WebP has at most %1 pixels a side").arg(WEBP_MAX_DIMENSION));
        encodeWebp(movie, file, progress);
    });
}

} // namespace fliptween
