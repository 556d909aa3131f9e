#include "authoring/export/pages.h"

#include "authoring/files/png.h"
#include "authoring/files/text.h"
#include "authoring/render/pixels.h"

namespace fliptween {

std::shared_ptr<const PackedSprites> packSprites(std::vector<SpritePicture> pictures, ExportCache *cache,
                                                 const Progress &progress)
{
    constexpr int largestTexture = 4096;
    constexpr std::size_t mostCached = 8;
    for (std::size_t i = 0; cache && i < cache->packed.size(); ++i) {
        if (const auto known = cache->packed.begin() + static_cast<std::ptrdiff_t>(i); (*known)->pictures == pictures) {
            std::rotate(known, known + 1, cache->packed.end());
            return cache->packed.back();
        }
    }
    const auto frameOf = [&](std::size_t i) { return Frame{.rect = pictures[i].rect, .rotated = pictures[i].rotated}; };
    std::vector<QSize> sizes;
    sizes.reserve(pictures.size());
    for (std::size_t i = 0; i < pictures.size(); ++i)
        sizes.emplace_back(frameOf(i).uprightSize().x, frameOf(i).uprightSize().y);
    auto packed = std::make_shared<PackedSprites>();
    packed->packing = pack(sizes, 2 * spriteBorder, largestTexture);
    for (std::size_t page = 0, count = packed->packing.pages.size(); page < count; ++page) {
        packed->pages.push_back(
            pngBytes(drawPage(packed->packing, page, spriteBorder, progress.part(page, count),
                              [&](std::size_t i) { return frameImage(pictures[i].sheet, frameOf(i)); })));
    }
    packed->pictures = std::move(pictures);
    if (cache && cache->packed.size() == mostCached)
        cache->packed.erase(cache->packed.begin());
    if (cache)
        cache->packed.push_back(packed);
    return packed;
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
