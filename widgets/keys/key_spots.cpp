#include "widgets/keys/key_spots.h"

#include "authoring/edit/tracks/key_transform.h"
#include "authoring/render/images.h"
#include "widgets/common/column_raster.h"
#include "widgets/common/theme.h"
#include "widgets/keys/time_axis.h"

#include <QPainter>

namespace fliptween {
namespace {

/// Pixels of the canvas's width for each key, below which diamonds would only be a smear.
constexpr double roomForDiamond = 6;
/// The most selected keys that are drawn as diamonds. More are drawn as dots.
constexpr std::size_t mostSelectedDiamonds = 1000;

} // namespace

std::span<const Key> SpotFilter::keysOf(const Track &track, const KeyedCurve &curve, const TimeAxis &axis) const
{
    if (!tracks.empty() && !std::ranges::binary_search(tracks, track.id))
        return {};
    const auto x = [&](const Key &key) { return axis.toX(track.fromCurveTime(key.time)); };
    const bool isForward = track.speed >= 0;
    const auto first = std::ranges::partition_point(
        curve.keys, [&](const Key &key) { return isForward ? x(key) < left : x(key) > right; });
    const auto last = std::ranges::partition_point(
        first, curve.keys.end(), [&](const Key &key) { return isForward ? x(key) <= right : x(key) >= left; });
    return {first, last};
}

std::vector<KeySpot> spotsInRow(const Project &project, const Track &track, const TimeAxis &axis, double y,
                                const SpotFilter &filter)
{
    std::vector<KeySpot> spots;
    const Curve *curve = project.curveOf(track);
    if (!curve || !curve->keyed())
        return spots;
    for (const Key &key : filter.keysOf(track, *curve->keyed(), axis)) {
        const Vec2 shown = edit::shownAt(track, key);
        const auto *color = std::get_if<Color>(&key.value);
        spots.push_back(
            {track.id, key.id, shown, {axis.toX(shown.x), y}, color ? std::optional(*color) : std::nullopt});
    }
    return spots;
}

void paintKeys(QPainter &painter, QImage &image, const std::vector<KeySpot> &spots, const KeyLook &look)
{
    const QRectF bounds = QRectF({}, image.deviceIndependentSize()).adjusted(-9, -9, 9, 9);
    if (look.isInCrowd || static_cast<double>(spots.size()) * roomForDiamond > bounds.width()) {
        ColumnRaster raster(image);
        const QRgb ink = qPremultiply(look.color.rgba());
        for (const KeySpot &spot : spots)
            raster.drawDot(spot.at, ink);
        return;
    }
    for (const KeySpot &spot : spots) {
        if (!bounds.contains(spot.at))
            continue;
        theme::drawDiamond(painter, spot.at, look.radius, look.color, theme::canvas);
        if (spot.color)
            theme::drawDiamond(painter, spot.at, look.swatchRadius, toQColor(*spot.color), theme::canvas);
    }
}

void paintSelectedKeys(QPainter &painter, QImage &image, std::vector<KeySpot> spots, const edit::KeySet &selected)
{
    std::erase_if(spots, [&](const KeySpot &spot) { return !selected.contains(spot.key, spot.track); });
    paintKeys(painter, image, spots, {Qt::white, 6.5, selected.size() > mostSelectedDiamonds, 3.2});
}

} // namespace fliptween
