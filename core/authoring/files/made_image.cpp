#include "authoring/files/made_image.h"

#include "authoring/files/text.h"

#include <QBuffer>
#include <QImageReader>

namespace fliptween {
namespace {

constexpr auto madeKey = "Software";
constexpr auto madeMark = "Fliptween import";

} // namespace

SharedList<char> encodeMadeImage(QImage pixels)
{
    // 96 to the inch, not the screen's, so that every machine writes the same bytes.
    pixels.setDotsPerMeterX(3780);
    pixels.setDotsPerMeterY(3780);
    pixels.setText(madeKey, madeMark);
    QBuffer buffer;
    if (!pixels.save(&buffer, "png"))
        fail(Text::tr("there is not enough memory"));
    return std::vector<char>(buffer.data().begin(), buffer.data().end());
}

bool isMadeImage(const QString &file)
{
    return QImageReader(file, "png").text(madeKey) == madeMark;
}

} // namespace fliptween
