#include "authoring/files/png.h"

#include "authoring/files/text.h"

#include <QBuffer>

namespace fliptween {

bool writePng(QImage image, QIODevice &device)
{
    // 96 to the inch, where Qt would take the screen's.
    constexpr int dotsPerMetre = 3780;
    image.setDotsPerMeterX(dotsPerMetre);
    image.setDotsPerMeterY(dotsPerMetre);
    return image.save(&device, "png");
}

QByteArray pngBytes(const QImage &image)
{
    QBuffer buffer;
    if (!writePng(image, buffer))
        fail(Text::tr("there is not enough memory"));
    return buffer.data();
}

std::string pngAddress(const QImage &image)
{
    return "data:image/png;base64," + pngBytes(image).toBase64().toStdString();
}

} // namespace fliptween
