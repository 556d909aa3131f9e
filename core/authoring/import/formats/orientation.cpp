#include "authoring/import/formats/orientation.h"

#include "authoring/files/png_chunks.h"
#include "authoring/files/read_file.h"
#include "authoring/import/formats/animated/animated.h"

#include <QDataStream>
#include <QImageReader>
#include <QTransform>

#include <array>

namespace fliptween {
namespace {

QByteArray exifOfWebP(const QString &file)
{
    try {
        return findWebPChunk(readFile(file), "EXIF");
    } catch (const Error &) {
        return {}; // Reading its pixels tells whether the damage matters.
    }
}

} // namespace

std::size_t exifOrientation(const QByteArray &exif)
{
    // Some writers keep the prefix that it has in a JPEG.
    const QByteArray tiff = exif.startsWith("Exif") ? exif.mid(6) : exif;
    QDataStream in(tiff);
    in.setByteOrder(tiff.startsWith("II") ? QDataStream::LittleEndian : QDataStream::BigEndian);
    quint32 directory = 0;
    quint16 entries = 0;
    in.skipRawData(4);
    in >> directory;
    if (directory >= tiff.size() || !in.device()->seek(directory))
        return 1;
    for (in >> entries; entries > 0 && !in.atEnd(); --entries) {
        quint16 tag = 0;
        quint16 type = 0;
        quint32 count = 0;
        quint16 value = 0;
        quint16 padding = 0;
        in >> tag >> type >> count >> value >> padding;
        if (tag == 0x0112 && value >= 1 && value <= 8)
            return value;
    }
    return 1;
}

QImageIOHandler::Transformations orientationOf(const QString &file)
{
    // Qt knows the orientation of neither a PNG nor a WebP.
    const QByteArray start = startOfFile(file, pngSignature.size());
    const bool isPng = start == pngSignature;
    if (!isPng && !start.startsWith("RIFF")) {
        QImageReader reader(file);
        reader.setDecideFormatFromContent(true);
        return reader.transformation();
    }
    using enum QImageIOHandler::Transformation;
    constexpr std::array byExifNumber{TransformationNone,
                                      TransformationMirror,
                                      TransformationRotate180,
                                      TransformationFlip,
                                      TransformationFlipAndRotate90,
                                      TransformationRotate90,
                                      TransformationMirrorAndRotate90,
                                      TransformationRotate270};
    return byExifNumber.at(exifOrientation(isPng ? findPngChunk(file, "eXIf") : exifOfWebP(file)) - 1);
}

QImage upright(const QImage &stored, QImageIOHandler::Transformations orientation)
{
    const QImage mirrored = stored.mirrored(orientation.testFlag(QImageIOHandler::TransformationMirror),
                                            orientation.testFlag(QImageIOHandler::TransformationFlip));
    return mirrored.transformed(
        QTransform().rotate(orientation.testFlag(QImageIOHandler::TransformationRotate90) ? 90 : 0));
}

} // namespace fliptween
