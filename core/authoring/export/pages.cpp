#include "authoring/export/pages.h"

#include "authoring/files/text.h"
#include "authoring/render/pixels.h"

namespace fliptween {

Packing packSprites(const std::vector<QSize> &sizes)
{
    constexpr int largestTexture = 4096;
    return pack(sizes, 2 * spriteBorder, largestTexture);
}

QString pageFile(const QString &stem, std::size_t page)
{
    return stem + (page == 0 ? QString() : '-' + QString::number(page + 1)) + ".png";
}

QImage clearPage(QSize size)
{
    QImage image(size, QImage::Format_ARGB32);
    if (image.isNull())
        fail(Text::tr("there is not enough memory for a page of %1 × %2 pixels").arg(size.width()).arg(size.height()));
    image.fill(0);
    return image;
}

QImage drawPage(const Packing &packing, std::size_t page, int extrusion, const Progress &progress,
                const std::function<QImage(std::size_t)> &pictureOf)
{
    QImage image = clearPage(packing.pages[page]);
    for (std::size_t i = 0; i < packing.spots.size(); ++i) {
        if (packing.spots[i].page != page)
            continue;
        progress.report(i, packing.spots.size());
        stamp(image, pictureOf(i), packing.spots[i].position, extrusion);
    }
    return image;
}

} // namespace fliptween
