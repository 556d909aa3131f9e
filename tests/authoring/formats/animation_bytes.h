#pragma once

#include "authoring/files/png_chunks.h"
#include "tests/authoring/formats/arts.h"
#include "tests/authoring/formats/aseprite_bytes.h"

#include <QBuffer>
#include <QtEndian>

// Writes APNG and animated WebP files, by their specifications.

namespace fliptween::test {

struct FramePatch {
    QImage pixels;
    QPoint at = {};
    int milliseconds = 100;
    /// As APNG numbers them: 0 keeps, 1 clears, 2 restores.
    int disposal = 0;
    bool blends = false;
};

inline QByteArray bigEndian(int width, std::initializer_list<qint64> values)
{
    QByteArray bytes;
    for (const qint64 value : values) {
        const QByteArray little = ase::numbers(width, {value});
        std::reverse_copy(little.begin(), little.end(), std::back_inserter(bytes));
    }
    return bytes;
}

inline QByteArray encoded(const QImage &image, const char *format)
{
    QBuffer buffer;
    image.save(&buffer, format, 100); // For WebP, 100 is lossless.
    return buffer.data();
}

/// Unfiltered rows of RGBA, compressed.
inline QByteArray pngPixels(const QImage &image)
{
    const QImage rgba = image.convertToFormat(QImage::Format_RGBA8888);
    QByteArray rows;
    for (int y = 0; y < rgba.height(); ++y)
        rows += '\0' + QByteArrayView(rgba.constScanLine(y), rgba.bytesPerLine()).toByteArray();
    return ase::deflated(rows);
}

inline QByteArray pngStart(QSize size)
{
    return pngSignature.toByteArray()
           + PngChunk{"IHDR", bigEndian(4, {size.width(), size.height()}) + bigEndian(1, {8, 6, 0, 0, 0})}.bytes();
}

/// With `chunks` ahead of its pixels.
inline QByteArray pngWith(const QImage &image, const QByteArray &chunks)
{
    return pngStart(image.size()) + chunks + PngChunk{"IDAT", pngPixels(image)}.bytes() + PngChunk{"IEND"}.bytes();
}

/// `still` is shown only by viewers that know no animation. If it is null, they show the first patch.
inline QByteArray apngOf(const std::vector<FramePatch> &patches, qint64 passes = 0, const QImage &still = {})
{
    QByteArray bytes = pngStart(still.isNull() ? patches.front().pixels.size() : still.size())
                       + PngChunk{"acTL", bigEndian(4, {std::ssize(patches), passes})}.bytes();
    if (!still.isNull())
        bytes += PngChunk{"IDAT", pngPixels(still)}.bytes();
    int sequence = 0;
    for (const FramePatch &patch : patches) {
        bytes +=
            PngChunk{"fcTL",
                     bigEndian(4, {sequence++, patch.pixels.width(), patch.pixels.height(), patch.at.x(), patch.at.y()})
                         + bigEndian(2, {patch.milliseconds, 1000})
                         + bigEndian(1, {patch.disposal, patch.blends ? 1 : 0})}
                .bytes();
        if (sequence == 1 && still.isNull())
            bytes += PngChunk{"IDAT", pngPixels(patch.pixels)}.bytes();
        else
            bytes += PngChunk{"fdAT", bigEndian(4, {sequence++}) + pngPixels(patch.pixels)}.bytes();
    }
    return bytes + PngChunk{"IEND"}.bytes();
}

inline QByteArray riffChunk(const QByteArray &type, const QByteArray &data)
{
    return type + ase::numbers(4, {data.size()}) + data + QByteArray(data.size() % 2, '\0');
}

inline QByteArray losslessChunk(const QImage &image)
{
    const QByteArray still = encoded(image, "webp");
    const QByteArray chunk = still.mid(still.indexOf("VP8L"));
    return riffChunk("VP8L", chunk.mid(8, qFromLittleEndian<quint32>(chunk.constData() + 4)));
}

/// `flags` are 2 for animation, 8 for EXIF and 16 for alpha.
inline QByteArray webPWith(QSize size, int flags, const QByteArray &chunks)
{
    const QByteArray header = ase::numbers(4, {flags}) + ase::numbers(3, {size.width() - 1, size.height() - 1});
    return riffChunk("RIFF", "WEBP" + riffChunk("VP8X", header) + chunks);
}

inline QByteArray webPOf(const std::vector<FramePatch> &patches, int passes = 0)
{
    QByteArray chunks = riffChunk("ANIM", ase::numbers(4, {-1}) + ase::numbers(2, {passes}));
    for (const FramePatch &patch : patches) {
        chunks += riffChunk("ANMF", ase::numbers(3, {patch.at.x() / 2, patch.at.y() / 2, patch.pixels.width() - 1,
                                                     patch.pixels.height() - 1, patch.milliseconds})
                                        + ase::numbers(1, {patch.disposal + (patch.blends ? 0 : 2)})
                                        + losslessChunk(patch.pixels));
    }
    return webPWith(patches.front().pixels.size(), 18, chunks);
}

} // namespace fliptween::test
