#include "authoring/files/made_image.h"

#include "authoring/files/png.h"

#include <QImageReader>

namespace fliptween {
namespace {

constexpr auto madeKey = "Software";
constexpr auto madeMark = "Fliptween import";

} // namespace

SharedList<char> encodeMadeImage(QImage pixels)
{
    pixels.setText(madeKey, madeMark);
    const QByteArray bytes = pngBytes(pixels);
    return std::vector<char>(bytes.begin(), bytes.end());
}

bool isMadeImage(const QString &file)
{
    return QImageReader(file, "png").text(madeKey) == madeMark;
}

} // namespace fliptween
