#include "authoring/export/pictures/changes.h"
#include "authoring/export/pictures/formats.h"
#include "authoring/files/png.h"
#include "authoring/files/png_chunks.h"

#include <QBuffer>
#include <QtEndian>

// Each frame is compressed as a PNG of its own, whose image data is then set among APNG's chunks.

namespace fliptween {
namespace {

/// The signature and the IHDR chunk.
constexpr qsizetype pngStartSize = 33;

QByteArray bigEndian(qint64 value, int bytes = 4)
{
    QByteArray all(8, 0);
    qToBigEndian(value, all.data());
    return all.last(bytes);
}

QByteArray pngChunk(const char *type, const QByteArray &data)
{
    return PngChunk{type, data}.bytes();
}

/// The joined IDAT chunks of a PNG.
QByteArray imageDataOf(QByteArray png)
{
    QBuffer chunks(&png);
    chunks.open(QIODevice::ReadOnly);
    chunks.skip(pngStartSize);
    QByteArray data;
    while (!chunks.atEnd()) {
        if (const PngChunk chunk = readPngChunk(chunks); chunk.type == "IDAT")
            data += chunk.data;
    }
    return data;
}

QByteArray frameControl(int sequence, const ChangedArea &change)
{
    // Both are 0: the frame stays when its time is over, and replaces what was there without blending.
    const QByteArray disposeAndBlend(2, 0);
    return pngChunk("fcTL", bigEndian(sequence) + bigEndian(change.area.width()) + bigEndian(change.area.height())
                                + bigEndian(change.area.x()) + bigEndian(change.area.y()) + bigEndian(change.delay, 2)
                                + bigEndian(1000, 2) + disposeAndBlend);
}

void encodeApng(Movie &movie, QIODevice &file, const Progress &progress)
{
    int frames = 0;
    int sequence = 0;
    const auto animationControl = [&] {
        return pngChunk("acTL", bigEndian(frames) + bigEndian(movie.loops() ? 0 : 1));
    };
    const auto compress = [](const QImage &pixels) { return pngBytes(pixels); };
    forEachChange(movie, progress, compress, [&](const ChangedArea &change) {
        const QByteArray &png = change.compressed;
        // The first frame is also the still image that a viewer without APNG shows.
        const bool isFirst = frames++ == 0;
        if (isFirst)
            file.write(png.first(pngStartSize) + animationControl());
        file.write(frameControl(sequence++, change));
        file.write(isFirst ? pngChunk("IDAT", imageDataOf(png))
                           : pngChunk("fdAT", bigEndian(sequence++) + imageDataOf(png)));
    });
    file.write(pngChunk("IEND", {}));
    overwriteHeader(file, pngStartSize, animationControl());
}

} // namespace

void writeApng(ExportJob &job)
{
    writeMovie(job, MovieClock::milliseconds(), encodeApng);
}

} // namespace fliptween
