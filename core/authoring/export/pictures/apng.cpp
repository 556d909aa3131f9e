#include "authoring/export/pictures/changes.h"
#include "authoring/export/pictures/formats.h"
#include "authoring/files/png.h"

#include <zlib.h>

#include <QIODevice>
#include <QtEndian>

// Qt compresses each frame as a PNG of its own, whose image data is then set among APNG's chunks.

namespace fliptween {
namespace {

constexpr qsizetype pngSignatureSize = 8;
/// A chunk's length, type and checksum.
constexpr qsizetype pngChunkOverhead = 12;
constexpr qsizetype pngHeaderSize = 13;

QByteArray bigEndian(qint64 value, int bytes = 4)
{
    QByteArray all(8, 0);
    qToBigEndian(value, all.data());
    return all.last(bytes);
}

QByteArray pngChunk(const char *type, const QByteArray &data)
{
    const QByteArray summed = type + data;
    const uLong sum = crc32(0, reinterpret_cast<const Bytef *>(summed.constData()), static_cast<uInt>(summed.size()));
    return bigEndian(data.size()) + summed + bigEndian(static_cast<qint64>(sum));
}

/// The joined IDAT chunks of a PNG that Qt wrote.
QByteArray imageDataOf(const QByteArray &png)
{
    QByteArray data;
    for (qsizetype at = pngSignatureSize; at < png.size();) {
        const qsizetype size = qFromBigEndian<quint32>(png.constData() + at);
        if (png.sliced(at + 4, 4) == "IDAT")
            data += png.sliced(at + 8, size);
        at += size + pngChunkOverhead;
    }
    return data;
}

QByteArray frameControl(int sequence, const ChangedArea &change)
{
    // Both are 0: the frame stays when its time is over, and replaces what was there without blending.
    const QByteArray disposeAndBlend(2, 0);
    return pngChunk("fcTL", bigEndian(sequence) + bigEndian(change.pixels.width()) + bigEndian(change.pixels.height())
                                + bigEndian(change.corner.x()) + bigEndian(change.corner.y())
                                + bigEndian(change.delay, 2) + bigEndian(1000, 2) + disposeAndBlend);
}

void encodeApng(Movie &movie, QIODevice &file, const Progress &progress)
{
    constexpr qsizetype controlStart = pngSignatureSize + pngChunkOverhead + pngHeaderSize;
    int frames = 0;
    int sequence = 0;
    const auto animationControl = [&] {
        return pngChunk("acTL", bigEndian(frames) + bigEndian(movie.loops() ? 0 : 1));
    };
    forEachChange(movie, progress, [&](const ChangedArea &change) {
        const QByteArray png = pngBytes(change.pixels);
        // The first frame is also the still image that a viewer without APNG shows.
        const bool isFirst = frames++ == 0;
        if (isFirst)
            file.write(png.first(controlStart) + animationControl());
        file.write(frameControl(sequence++, change));
        file.write(isFirst ? pngChunk("IDAT", imageDataOf(png))
                           : pngChunk("fdAT", bigEndian(sequence++) + imageDataOf(png)));
    });
    file.write(pngChunk("IEND", {}));
    overwriteHeader(file, controlStart, animationControl());
}

} // namespace

void writeApng(ExportJob &job)
{
    writeMovie(job, MovieClock::milliseconds(), encodeApng);
}

} // namespace fliptween
