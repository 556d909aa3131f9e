#include "authoring/import/formats/common/slice_sprites.h"

#include "authoring/import/formats/common/reading.h"
#include "authoring/render/images.h"
#include "authoring/render/pixels.h"

#include <QRegularExpression>

#include <algorithm>

namespace fliptween {
namespace {

struct SpriteSlice {
    std::string name;
    Timeline::SliceKey key;
};

qint64 areaOf(QRect rect)
{
    return qint64{rect.width()} * rect.height();
}

bool isNamedAsMark(const std::string &name)
{
    static const QRegularExpression words(R"((hit|hurt|attack|damage|bounding)[ _-]?(box|area|zone)|collider|collision)"
                                          R"(|^(hit|hurt|bounds|bbox|mask|pivot|origin|anchor)[ _-]?\d*$)",
                                          QRegularExpression::CaseInsensitiveOption);
    return qString(name).contains(words);
}

qint64 drawnPixelsIn(const QImage &picture, QRect area)
{
    area &= picture.rect();
    qint64 count = 0;
    for (int y = area.top(); y <= area.bottom(); ++y) {
        const auto row =
            rowOf(picture, y).subspan(static_cast<std::size_t>(area.x()), static_cast<std::size_t>(area.width()));
        count += std::ranges::count_if(row, [](QRgb pixel) { return qAlpha(pixel) != 0; });
    }
    return count;
}

/// Whether a figure runs across the edge of `area`, as it does for a box around a head or a fist.
bool cutsThroughFigure(const QImage &picture, QRect area)
{
    area &= picture.rect();
    const auto isDrawn = [&](int x, int y) { return picture.valid(x, y) && qAlpha(picture.pixel(x, y)) != 0; };
    for (int x = area.left(); x <= area.right(); ++x) {
        if ((isDrawn(x, area.top()) && isDrawn(x, area.top() - 1))
            || (isDrawn(x, area.bottom()) && isDrawn(x, area.bottom() + 1)))
            return true;
    }
    for (int y = area.top(); y <= area.bottom(); ++y) {
        if ((isDrawn(area.left(), y) && isDrawn(area.left() - 1, y))
            || (isDrawn(area.right(), y) && isDrawn(area.right() + 1, y)))
            return true;
    }
    return false;
}

/// The number of drawn pixels that lie in no slice, or nothing if the slices are not sprites. Sprites hardly
/// overlap, and either hold the whole picture, or at least half of it and mostly stand free of the rest.
std::optional<qint64> pixelsOutsideSprites(const QImage &picture, const std::vector<SpriteSlice> &slices)
{
    QImage rest = picture;
    qint64 inSlices = 0;
    std::size_t cutting = 0;
    for (const SpriteSlice &slice : slices) {
        inSlices += drawnPixelsIn(picture, slice.key.bounds);
        cutting += cutsThroughFigure(picture, slice.key.bounds) ? 1U : 0U;
        const QRect area = slice.key.bounds & picture.rect();
        for (int y = area.top(); y <= area.bottom(); ++y)
            std::fill_n(reinterpret_cast<QRgb *>(rest.scanLine(y)) + area.x(), area.width(), 0);
    }
    const qint64 outside = drawnPixelsIn(rest, rest.rect());
    const qint64 covered = drawnPixelsIn(picture, picture.rect()) - outside;
    const bool standFree = 2 * cutting < slices.size() && covered >= outside;
    const bool areSprites = standFree ? 2 * inSlices <= 3 * covered : outside == 0 && inSlices == covered;
    return slices.size() > 1 && areSprites ? std::optional(outside) : std::nullopt;
}

/// The part of `whole` under the slice, with the marks that lie there.
Frame frameOfSlice(const Frame &whole, const SpriteSlice &slice)
{
    const QRect &bounds = slice.key.bounds;
    const QRect stored(whole.offset.x, whole.offset.y, whole.rect.width, whole.rect.height);
    const QRect kept = bounds & stored;
    const QPoint onPage = kept.topLeft() - stored.topLeft() + QPoint(whole.rect.x, whole.rect.y);
    Frame frame{.name = slice.name, .rect = {onPage.x(), onPage.y(), kept.width(), kept.height()}};
    if (kept != bounds) {
        frame.size = {bounds.width(), bounds.height()};
        frame.offset = {kept.x() - bounds.x(), kept.y() - bounds.y()};
    }
    const Vec2 corner = PixelPair{bounds.x(), bounds.y()}.toVec2();
    const auto holds = [&](Vec2 at) { return bounds.contains(static_cast<int>(at.x), static_cast<int>(at.y)); };
    frame.pivot = slice.key.pivot;
    if (!frame.pivot && whole.pivot && holds(*whole.pivot))
        frame.pivot = *whole.pivot - corner;
    for (const NamedPoint &point : whole.points) {
        if (holds(point.position))
            frame.points.push_back({point.name, point.position - corner});
    }
    for (const NamedBox &box : whole.boxes) {
        if (holds(box.position + box.size * 0.5))
            frame.boxes.push_back({box.name, box.position - corner, box.size});
    }
    return frame;
}

} // namespace

bool cutSliceSprites(Art &art, const Timeline &timeline)
{
    if (art.sprites.size() != 1 || !timeline.ranges.empty() || timeline.slices.size() < 2)
        return false;
    const Art::Sprite whole = art.sprites.front();
    const PixelPair full = whole.frame.fullSize();
    if (whole.frame.rotated != Rotation::None || qint64{full.x} * full.y > mostCanvasPixels)
        return false;
    const QImage picture = frameImage(art.pages[whole.page].pixels, whole.frame);

    std::vector<SpriteSlice> slices;
    Timeline marks;
    marks.moments.resize(1);
    qint64 area = 0;
    for (const Timeline::Slice &slice : timeline.slices) {
        const auto found = slice.keys.find(0);
        if (found == slice.keys.end() || found->second.bounds.isEmpty())
            continue;
        const QRect &bounds = found->second.bounds;
        // Slices that overlap so much are no sprites, and counting their pixels could take hours.
        area += areaOf(bounds & picture.rect());
        if (area > 4 * areaOf(picture.rect()))
            return false;
        if (areaOf(bounds) == 1 || isNamedAsMark(slice.name) || drawnPixelsIn(picture, bounds) == 0)
            marks.slices.push_back(slice);
        else
            slices.push_back({slice.name.empty() ? "slice" : slice.name, found->second});
    }
    const std::optional<qint64> outside = pixelsOutsideSprites(picture, slices);
    if (!outside)
        return false;

    checkFrameCount(slices.size());
    checkSliceCount(marks.slices.size(), slices.size());
    marks.applyTo(art);
    const Frame marked = art.sprites.front().frame;
    art.sprites.clear();
    for (const SpriteSlice &slice : slices)
        art.sprites.push_back({whole.page, frameOfSlice(marked, slice)});
    if (*outside > 0) {
        art.warnings << Text::tr("Its slices were read as frames, and %1 drawn pixels that lie in none were left out.")
                            .arg(*outside);
    }
    return true;
}

} // namespace fliptween
