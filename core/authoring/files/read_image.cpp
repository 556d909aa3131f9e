#include "authoring/files/read_image.h"

#include "authoring/files/foreign_formats.h"
#include "authoring/files/png_chunks.h"
#include "authoring/files/read_file.h"
#include "authoring/files/text.h"
#include "runtime/model/limits.h"

#include <QBuffer>
#include <QColorSpace>
#include <QImageReader>
#include <QLoggingCategory>
#include <QtEndian>

namespace fliptween {
namespace {

/// A sheet of 16,384 × 16,384 pixels.
constexpr qint64 mostPixels = qint64(1) << 28;

/// Qt passes on what libpng and libjpeg have to say about profiles and chunks, which we do not use.
void silenceImageLibraries()
{
    QLoggingCategory::setFilterRules("qt.gui.imageio*=false\nqt.gui.icc=false");
}
Q_COREAPP_STARTUP_FUNCTION(silenceImageLibraries)

/// Qt keeps a file's text, gamma, colour profile and offset with the image, and would write them out again.
QImage withoutMetadata(QImage image)
{
    if (!image.textKeys().isEmpty()) // Text cannot be removed, only left behind.
        return QImage(image.constBits(), image.width(), image.height(), image.format()).copy();
    image.setColorSpace({});
    image.setOffset({});
    image.setDevicePixelRatio(1);
    return image;
}

QImage decodeWith(QImageReader &reader, const QString &file)
{
    QImageReader::setAllocationLimit(0); // Checked below, with a clearer message.
    reader.setDecideFormatFromContent(true);
    const QSize size = reader.size();
    if (std::max(size.width(), size.height()) > limits::pixels || qint64(size.width()) * size.height() > mostPixels) {
        fail(file, Text::tr("at %1 × %2 pixels it is too large: the limit is 16384 × 16384, or as many pixels with at "
                            "most %3 a side")
                       .arg(size.width())
                       .arg(size.height())
                       .arg(limits::pixels));
    }
    QImage image = withoutMetadata(reader.read().convertToFormat(QImage::Format_ARGB32));
    if (image.isNull()) {
        refuseForeignFormat(file);
        fail(file, Text::tr("not a readable image: %1").arg(reader.errorString()));
    }
    return image;
}

/// Follows the markers, as the same bytes may also lie in a thumbnail, or in a video that trails the picture.
bool jpegHasEnd(const QByteArray &jpeg)
{
    for (qsizetype at = jpeg.indexOf('\xff'); at >= 0 && at + 1 < jpeg.size(); at = jpeg.indexOf('\xff', at + 1)) {
        const auto marker = static_cast<quint8>(jpeg[at + 1]);
        if (marker == 0xd9)
            return true;
        const bool hasLength = marker >= 0xc0 && marker != 0xff && (marker < 0xd0 || marker > 0xd8);
        if (hasLength && at + 3 < jpeg.size())
            at += 1 + qFromBigEndian<quint16>(jpeg.constData() + at + 2);
    }
    return false;
}

/// Qt reads what there is of a JPEG or a BMP, fills in the rest, and reports no error. For a damaged
/// PNG, libpng prints to the terminal. Throws Error with the cause.
void checkIsWhole(const QString &file)
{
    const QByteArray format = QImageReader::imageFormat(file);
    QFile content(file);
    if (!content.open(QIODevice::ReadOnly))
        fail(content.errorString());
    if (content.peek(pngSignature.size()) == pngSignature) {
        content.skip(pngSignature.size());
        while (readPngChunk(content).type != "IEND") {
        }
    }
    const bool isShortBmp =
        format == "bmp"
        && (content.size() < 6 || qFromLittleEndian<quint32>(content.read(6).constData() + 2) > content.size());
    if (isShortBmp || (format == "jpeg" && !jpegHasEnd(readFile(file))))
        fail(Text::tr("it is cut short"));
}

} // namespace

QImage readImage(const QString &file)
{
    requirePlainFile(file);
    try {
        checkIsWhole(file);
    } catch (const Error &error) {
        fail(file, Text::tr("not a readable image: %1").arg(qString(error.what())));
    }
    QImageReader reader(file);
    return decodeWith(reader, file);
}

QImage decodeImage(const QByteArray &content, const QString &file)
{
    QBuffer buffer;
    buffer.setData(content);
    QImageReader reader(&buffer);
    return decodeWith(reader, file);
}

} // namespace fliptween
