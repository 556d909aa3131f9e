#include "authoring/files/read_image.h"

#include "authoring/files/read_file.h"
#include "authoring/files/text.h"
#include "runtime/model/limits.h"

#include <QBuffer>
#include <QFileInfo>
#include <QImageReader>
#include <QtEndian>

namespace fliptween {
namespace {

/// A sheet of 16,384 × 16,384 pixels.
constexpr qint64 mostPixels = qint64(1) << 28;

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
    QImage image = reader.read().convertToFormat(QImage::Format_ARGB32);
    if (image.isNull())
        fail(file, Text::tr("not a readable image: %1").arg(reader.errorString()));
    image.setDevicePixelRatio(1);

    return image;
}

/// Qt reads what there is of a JPEG or a BMP, fills in the rest, and reports no error.
bool isCutShort(const QByteArray &format, const QString &file)
{
    if (QFile bmp(file); format == "bmp" && bmp.open(QIODevice::ReadOnly))
        return bmp.size() < 6 || qFromLittleEndian<quint32>(bmp.read(6).constData() + 2) > bmp.size();
    const QByteArray content = format == "jpeg" ? readFile(file) : QByteArray();
    return content.lastIndexOf("\xff\xd9") < content.lastIndexOf("\xff\xda"); // End of image; start of scan.
}

} // namespace

QImage readImage(const QString &file)
{
    if (!QFileInfo(file).isFile())
        fail(file, Text::tr("there is no such file"));
    QImageReader reader(file);
    if (isCutShort(QImageReader::imageFormat(file), file))
        fail(file, Text::tr("not a readable image: it is cut short"));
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
