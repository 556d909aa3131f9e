#include "authoring/files/text.h"
#include "authoring/import/formats/common/byte_reader.h"
#include "authoring/import/formats/common/inflate.h"
#include "authoring/import/formats/common/made_pages.h"
#include "authoring/import/formats/photoshop/photoshop_file.h"
#include "authoring/render/images.h"

#include <numeric>

namespace fliptween {

namespace {

enum class Compression : quint16 { Raw, PackBits, Zip, ZipOfDifferences };

/// Each run starts with a signed byte n: n + 1 bytes follow as they are, or one byte that repeats 1 - n times.
void unpackRow(ByteReader in, int width, QByteArray &out)
{
    const qsizetype end = out.size() + width;
    while (out.size() < end) {
        if (const qint8 n = in.bigEndian<qint8>(); n >= 0)
            out.append(in.take(n + 1));
        else if (n != -128)
            out.append(1 - n, static_cast<char>(in.byte()));
    }
    out.truncate(end);
}

/// The first `wanted` of `stored` channels that follow each other, a byte a pixel.
QByteArray unpackChannels(QByteArrayView bytes, QSize size, int wanted, int stored)
{
    ByteReader in(bytes);
    const auto compression = static_cast<Compression>(in.bigEndian<quint16>());
    const qint64 rows = qint64{size.height()} * wanted;
    QByteArray out;
    switch (compression) {
    case Compression::Raw: return in.take(rows * size.width()).toByteArray();
    case Compression::PackBits: {
        ByteReader lengths(in.take(qint64{2} * size.height() * stored));
        for (qint64 row = 0; row < rows; ++row)
            unpackRow(ByteReader(in.take(lengths.bigEndian<quint16>())), size.width(), out);
        return out;
    }
    case Compression::Zip:
    case Compression::ZipOfDifferences:
        out = inflated(in.rest(), rows * size.width());
        for (qint64 row = 0; compression == Compression::ZipOfDifferences && row < rows; ++row) {
            auto *first = reinterpret_cast<quint8 *>(out.data()) + row * size.width();
            std::partial_sum(first, first + size.width(), first);
        }
        return out;
    }
    fail(Text::tr("it is damaged: its pixels are compressed in an unknown way"));
}

/// `planes` holds all the red, then the green, the blue, and perhaps the alpha.
QImage imageOfPlanes(const QByteArray &planes, QSize size)
{
    QImage image = blankCanvas(size);
    const qsizetype count = qsizetype{size.width()} * size.height();
    const bool hasAlpha = planes.size() > 3 * count;
    const auto *at = reinterpret_cast<const quint8 *>(planes.constData());
    for (QRgb &pixel : pixelsOf(image)) {
        pixel = qRgba(at[0], at[count], at[2 * count], hasAlpha ? at[3 * count] : 255);
        ++at;
    }
    return image;
}

} // namespace

QImage PhotoshopFile::pixelsOf(const Layer &layer)
{
    if (layer.bounds.isEmpty())
        return {};
    checkCanvas(layer.bounds.size());
    QByteArray planes;
    for (const QByteArrayView channel : std::span(layer.channels).first(layer.channels.back().isEmpty() ? 3 : 4))
        planes += unpackChannels(channel, layer.bounds.size(), 1, 1);
    return imageOfPlanes(planes, layer.bounds.size());
}

QImage PhotoshopFile::mergedPixels() const
{
    if (mergedChannels < 3)
        fail(Text::tr("it is damaged: it lacks a colour channel"));
    // Without layers, a fourth channel is a saved selection, and no transparency.
    return imageOfPlanes(unpackChannels(merged, size, 3, mergedChannels), size);
}

} // namespace fliptween
