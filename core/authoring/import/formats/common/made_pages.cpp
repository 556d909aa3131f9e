#include "authoring/import/formats/common/made_pages.h"

#include "authoring/export/pack.h"
#include "authoring/import/formats/common/reading.h"
#include "authoring/render/images.h"
#include "authoring/render/pixels.h"

#include <algorithm>
#include <cmath>

namespace fliptween {
namespace {

/// Of all different frames once trimmed: four of the largest canvases.
constexpr qint64 mostPackedPixels = qint64(1) << 28;
/// Of all frames before trimming, which bounds the time: 2,000 frames of 1920 × 1080.
constexpr qint64 mostDrawnPixels = qint64(1) << 32;
constexpr int madePageSide = 8192;
/// So that smooth scaling takes nothing from a neighbour.
constexpr int madePageGap = 2;

QImage transparentImage(QSize size)
{
    QImage image(size, QImage::Format_ARGB32);
    if (image.isNull())
        fail(Text::tr("there is not enough memory for its frames"));
    image.fill(0);
    return image;
}

/// One pixel if the picture is blank.
QRect keptBounds(const QImage &picture)
{
    const QRect visible = visibleBounds(picture);
    return visible.isNull() ? QRect(0, 0, 1, 1) : visible;
}

/// In reading order, which wastes a little room, as people look at this sheet to pick frames.
Packing layInRows(const std::vector<QSize> &sizes)
{
    double area = 0;
    for (const QSize size : sizes)
        area += static_cast<double>(size.width() + madePageGap) * (size.height() + madePageGap);
    const int width = std::min(madePageSide, static_cast<int>(1.5 * std::sqrt(area)));
    Packing packing{{QSize(0, 0)}, {}};
    QPoint at;
    for (const QSize size : sizes) {
        if (at.x() > 0 && at.x() + size.width() > width)
            at = {0, packing.pages.back().height() + madePageGap};
        if (at.y() > 0 && at.y() + size.height() > madePageSide) {
            packing.pages.emplace_back(0, 0);
            at = {};
        }
        packing.spots.push_back({packing.pages.size() - 1, at});
        packing.pages.back() = packing.pages.back().expandedTo(size + QSize(at.x(), at.y()));
        at.rx() += size.width() + madePageGap;
    }
    return packing;
}

} // namespace

void checkCanvas(QSize size, std::size_t count)
{
    if (size.isEmpty())
        fail(Text::tr("it is damaged: its picture has no size"));
    if (std::max(size.width(), size.height()) > limits::pixels
        || qint64(size.width()) * size.height() > mostCanvasPixels) {
        fail(Text::tr("at %1 × %2 pixels it is too large: the limit is 8192 × 8192, or as many pixels with at most %3 "
                      "a side")
                 .arg(size.width())
                 .arg(size.height())
                 .arg(limits::pixels));
    }
    if (qint64(size.width()) * size.height() * static_cast<qint64>(count) > mostDrawnPixels)
        fail(Text::tr("%1 frames of %2 × %3 pixels are too many").arg(count).arg(size.width()).arg(size.height()));
}

QImage blankCanvas(QSize size)
{
    checkCanvas(size);
    return transparentImage(size);
}

void PageMaker::add(const std::string &name, const QImage &picture, QPoint position, QSize canvas)
{
    checkFrameCount(m_sprites.size() + 1);
    const QRect bounds = keptBounds(picture);
    QImage piece = picture.isNull() ? transparentImage(bounds.size()) : picture.copy(bounds);
    std::ranges::replace_if(pixelsOf(piece), [](QRgb pixel) { return qAlpha(pixel) == 0; }, 0);

    const std::size_t hash = qHashBits(piece.constBits(), static_cast<std::size_t>(piece.sizeInBytes()));
    const auto [first, last] = std::as_const(m_piecesByHash).equal_range(hash);
    const auto twin = std::find_if(first, last, [&](std::size_t index) { return m_pieces[index] == piece; });
    Art::Sprite sprite{twin == last ? m_pieces.size() : *twin,
                       {.name = name, .rect = {0, 0, bounds.width(), bounds.height()}}};
    if (twin == last) {
        m_pixels += qint64(bounds.width()) * bounds.height();
        if (m_pixels > mostPackedPixels)
            fail(Text::tr("its frames hold more pixels than a sheet of 16384 × 16384"));
        m_piecesByHash.insert(hash, m_pieces.size());
        m_pieces.push_back(std::move(piece));
    }
    if (bounds.size() != canvas) {
        sprite.frame.size = {canvas.width(), canvas.height()};
        sprite.frame.offset = {position.x() + bounds.x(), position.y() + bounds.y()};
    }
    m_sprites.push_back(std::move(sprite));
}

void PageMaker::finish(Art &art) const
{
    std::vector<QSize> sizes;
    sizes.reserve(m_pieces.size());
    for (const QImage &piece : m_pieces)
        sizes.push_back(piece.size());
    const Packing packing = layInRows(sizes);
    const std::size_t firstPage = art.pages.size();
    for (const QSize size : packing.pages)
        art.pages.push_back({{}, transparentImage(size)});
    for (std::size_t i = 0; i < m_pieces.size(); ++i) {
        const auto [page, at] = packing.spots[i];
        for (int y = 0; y < m_pieces[i].height(); ++y) {
            std::copy_n(reinterpret_cast<const QRgb *>(m_pieces[i].constScanLine(y)), m_pieces[i].width(),
                        reinterpret_cast<QRgb *>(art.pages[firstPage + page].pixels.scanLine(at.y() + y)) + at.x());
        }
    }
    for (Art::Sprite sprite : m_sprites) {
        const Packing::Spot &spot = packing.spots[sprite.page];
        sprite.page = firstPage + spot.page;
        sprite.frame.rect.x = spot.position.x();
        sprite.frame.rect.y = spot.position.y();
        art.sprites.push_back(std::move(sprite));
    }
}

} // namespace fliptween
