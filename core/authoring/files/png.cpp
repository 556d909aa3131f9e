#include "authoring/files/png.h"

#include "authoring/files/text.h"

#include <QBuffer>

namespace fliptween {

QByteArray pngBytes(QImage image)
{
    // 96 to the inch, where Qt would take the screen's.
    constexpr int dotsPerMetre = 3780;
    image.setDotsPerMeterX(dotsPerMetre);
    image.setDotsPerMeterY(dotsPerMetre);
    QBuffer buffer;
    if (!image.save(&buffer, "png"))
        fail(Text::tr("there is not enough memory"));
    return buffer.data();
}

std::string pngAddress(const QByteArray &png)
{
    return "data:image/png;base64," + png.toBase64().toStdString();
}

} // namespace fliptween
