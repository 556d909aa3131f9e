#pragma once

#include "authoring/edit/curves/keys.h"

#include <QColor>
#include <QPointF>

#include <span>

class QImage;
class QPainter;

namespace fliptween {

class TimeAxis;

struct KeySpot {
    TrackId track;
    KeyId key;
    /// Its time and value as the track shows them.
    Vec2 shown;
    QPointF at;
    /// Set only for a key that holds a colour.
    std::optional<Color> color = {};
};

/// The keys that are asked for, so that a hit test need not place a hundred thousand.
struct SpotFilter {
    double left = -std::numeric_limits<double>::infinity();
    double right = std::numeric_limits<double>::infinity();
    /// In rising order. Empty means all keys.
    std::vector<TrackId> tracks = {};

    /// A filter for the keys that are in view on a canvas of that width.
    static SpotFilter inView(int width) { return {-9, width + 9.0}; }

    std::span<const Key> keysOf(const Track &track, const KeyedCurve &curve, const TimeAxis &axis) const;
};

/// For a row of keys at `y`, which shows their times alone.
std::vector<KeySpot> spotsInRow(const Project &project, const Track &track, const TimeAxis &axis, double y,
                                const SpotFilter &filter);

struct KeyLook {
    QColor color;
    /// The size of a diamond. Keys are drawn as dots if crowded, or if too many to fit side by side.
    double radius = 6;
    bool isInCrowd = false;
    /// The size of the inner diamond that shows a key's colour.
    double swatchRadius = 4.5;
};

/// Paints one track's keys. `painter` paints on `image`.
void paintKeys(QPainter &painter, QImage &image, const std::vector<KeySpot> &spots, const KeyLook &look);
/// Paints the selected keys over the others.
void paintSelectedKeys(QPainter &painter, QImage &image, std::vector<KeySpot> spots, const edit::KeySet &selected);

} // namespace fliptween
