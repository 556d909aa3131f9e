#include "authoring/files/made_image.h"

#include "authoring/files/png.h"
#include "authoring/files/png_chunks.h"

#include <QImage>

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
    // Not through Qt, whose PNG reader prints to the terminal about any other file.
    return findPngChunk(file, "tEXt") == QByteArray(madeKey) + '\0' + madeMark;
}

} // namespace fliptween
