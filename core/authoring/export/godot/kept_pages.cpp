#include "authoring/export/godot/kept_pages.h"

#include "authoring/export/pages.h"
#include "authoring/files/png.h"
#include "authoring/files/text.h"
#include "authoring/render/pixels.h"

#include <QFileInfo>
#include <QImageReader>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QtEndian>

#include <algorithm>
#include <numeric>
#include <optional>
#include <set>
#include <zlib.h>

namespace fliptween::godot {
namespace {

/// The key of a PNG's text. It is JSON in Base64: `pages` counts them, and `frames` has each one's [page, x, y, w, h].
constexpr const char *placesKey = "FliptweenPlaces";
/// Pixels.
constexpr int longestPageSide = 4096;
/// How many times the area of a fresh layout the pages may grow to.
constexpr qint64 mostGrowth = 4;

Frame cutOf(const SpritePicture &picture)
{
    return {.rect = picture.rect, .rotated = picture.rotated};
}

QSize uprightSizeOf(const SpritePicture &picture)
{
    return {cutOf(picture).uprightSize().x, cutOf(picture).uprightSize().y};
}

qint64 areaOfPages(const Packing &packing)
{
    return std::accumulate(packing.pages.begin(), packing.pages.end(), qint64(0),
                           [](qint64 sum, QSize page) { return sum + qint64(page.width()) * page.height(); });
}

struct EarlierPages {
    std::vector<QSize> sizes;
    QJsonObject frames;
};

/// Empty unless all of them are there.
EarlierPages readEarlierPages(const QString &stem)
{
    if (!QFileInfo(pageFile(stem, 0)).isFile())
        return {};
    const QString listed = QImageReader(pageFile(stem, 0), "png").text(placesKey);
    const QJsonObject places = QJsonDocument::fromJson(QByteArray::fromBase64(listed.toLatin1())).object();
    EarlierPages earlier{{}, places["frames"].toObject()};
    while (std::ssize(earlier.sizes) < places["pages"].toInt()) {
        const QString file = pageFile(stem, earlier.sizes.size());
        earlier.sizes.push_back(QFileInfo(file).isFile() ? QImageReader(file, "png").size() : QSize());
        if (earlier.sizes.back().isEmpty())
            return {};
    }
    return earlier;
}

/// Where the frame was, if it had that size.
std::optional<Packing::Spot> earlierSpot(const EarlierPages &earlier, const Frame &frame, QSize size)
{
    const QJsonArray place = earlier.frames[qString(frame.name)].toArray();
    if (place.size() != 5 || QSize(place[3].toInt(), place[4].toInt()) != size)
        return std::nullopt;
    const auto page = static_cast<std::size_t>(place[0].toInt());
    const QPoint corner(place[1].toInt(), place[2].toInt());
    if (page >= earlier.sizes.size() || corner.x() < 0 || corner.y() < 0
        || corner.x() > earlier.sizes[page].width() - size.width()
        || corner.y() > earlier.sizes[page].height() - size.height())
        return std::nullopt;
    return Packing::Spot{page, corner};
}

std::optional<Packing> keptPacking(const PackedSprites &fresh, const FramePictures &frames, const EarlierPages &earlier)
{
    Packing packing{earlier.sizes, std::vector<Packing::Spot>(fresh.pictures.size())};
    std::vector<bool> isPlaced(fresh.pictures.size());
    // Frames that shared a picture may no longer.
    std::set<std::tuple<std::size_t, int, int>> taken;
    for (const auto &[frame, picture] : frames) {
        const auto spot = earlierSpot(earlier, *frame, uprightSizeOf(fresh.pictures[picture]));
        if (spot && !isPlaced[picture] && taken.emplace(spot->page, spot->position.x(), spot->position.y()).second) {
            packing.spots[picture] = *spot;
            isPlaced[picture] = true;
        }
    }
    if (taken.empty())
        return std::nullopt;

    std::vector<std::size_t> added;
    std::vector<QSize> sizes;
    for (std::size_t i = 0; i < isPlaced.size(); ++i) {
        if (!isPlaced[i]) {
            added.push_back(i);
            sizes.push_back(uprightSizeOf(fresh.pictures[i]));
        }
    }
    if (added.empty())
        return packing;
    const Packing below = pack(sizes, 2 * spriteBorder, longestPageSide);
    QSize &last = packing.pages.back();
    const int top = last.height() + 2 * spriteBorder;
    for (std::size_t i = 0; i < added.size(); ++i)
        packing.spots[added[i]] = {packing.pages.size() - 1, below.spots[i].position + QPoint(0, top)};
    last = {std::max(last.width(), below.pages.front().width()), top + below.pages.front().height()};
    const bool fits = below.pages.size() == 1 && last.height() <= longestPageSide
                      && areaOfPages(packing) <= mostGrowth * areaOfPages(fresh.packing);
    return fits ? std::optional(packing) : std::nullopt;
}

bool isSameLayout(const Packing &a, const Packing &b)
{
    return a.pages == b.pages && std::ranges::equal(a.spots, b.spots, [](Packing::Spot one, Packing::Spot other) {
               return one.page == other.page && one.position == other.position;
           });
}

/// Adds a text chunk after the header, so that the pixels need not be compressed again.
void listPlaces(PackedSprites &sprites, const FramePictures &frames)
{
    QJsonObject places;
    for (const auto &[frame, picture] : frames) {
        const auto [page, corner] = sprites.packing.spots[picture];
        const QSize size = uprightSizeOf(sprites.pictures[picture]);
        places[qString(frame->name)] = QJsonArray{int(page), corner.x(), corner.y(), size.width(), size.height()};
    }
    const QJsonDocument all(QJsonObject{{"pages", int(sprites.pages.size())}, {"frames", places}});
    const QByteArray content = QByteArray(placesKey) + '\0' + all.toJson(QJsonDocument::Compact).toBase64();
    const QByteArray chunk = "tEXt" + content;
    const auto word = [](auto number) {
        QByteArray bytes(4, 0);
        qToBigEndian(static_cast<quint32>(number), bytes.data());
        return bytes;
    };
    const uLong sum = crc32(0, reinterpret_cast<const Bytef *>(chunk.constData()), static_cast<uInt>(chunk.size()));
    constexpr qsizetype headerEnd = 33;
    sprites.pages.front().insert(headerEnd, word(content.size()) + chunk + word(sum));
}

} // namespace

PackedSprites keepingPlaces(const PackedSprites &fresh, const FramePictures &frames, const QString &stem,
                            const Progress &progress)
{
    PackedSprites sprites = fresh;
    if (const auto kept = keptPacking(fresh, frames, readEarlierPages(stem));
        kept && !isSameLayout(*kept, fresh.packing)) {
        sprites.packing = *kept;
        sprites.pages.clear();
        const auto pixelsOf = [&](std::size_t i) {
            return frameImage(fresh.pictures[i].sheet, cutOf(fresh.pictures[i]));
        };
        for (std::size_t page = 0, count = kept->pages.size(); page < count; ++page)
            sprites.pages.push_back(
                pngBytes(drawPage(*kept, page, spriteBorder, progress.part(page, count), pixelsOf)));
    }
    if (!sprites.pages.empty())
        listPlaces(sprites, frames);
    return sprites;
}

} // namespace fliptween::godot
