#pragma once

#include "widgets/keys/key_spots.h"
#include "widgets/keys/time_canvas.h"

namespace fliptween {

/// From a track's value to y.
struct ValueMap {
    double origin = 0;
    double slope = -1;

    bool operator==(const ValueMap &) const = default;
    double toY(double value) const { return origin + slope * value; }
    double toValue(double y) const { return (y - origin) / slope; }
};

/// What the curves and the dope sheet share: keys that are picked, moved and scaled.
class KeyCanvas : public TimeCanvas {
    Q_OBJECT

public:
    KeyCanvas(const QString &name, Workspace &workspace, TimeAxis &axis);

    /// The keys that are drawn and not locked. Later ones lie on top.
    std::vector<KeySpot> keySpots(const SpotFilter &filter = {}) const { return findSpots(filter); }
    /// Absent where dragging up and down does not change the track's values.
    virtual std::optional<ValueMap> valueMap(TrackId track) const = 0;

    /// The keys that a press on that one takes.
    virtual edit::KeySet keysAt(const KeySpot &spot) const { return {spot.key, spot.track}; }
    /// The box around the selected keys, if there are several.
    std::optional<QRectF> selectionBox() const;
    /// Where the box is grabbed to scale from that side. Absent if it cannot be.
    std::optional<QPointF> grip(const QRectF &box, Qt::Edge edge) const;

protected:
    virtual std::vector<KeySpot> findSpots(const SpotFilter &filter) const = 0;
    /// Called for a click that hits no key.
    virtual void clickEmpty(QPointF at) = 0;
    std::unique_ptr<Gesture> press(const Pointer &pointer) override;
    Hover hover(QPointF at) override;
    void contextMenuEvent(QContextMenuEvent *event) override;

    std::optional<KeySpot> keyAt(QPointF at) const;
    /// Adds a key that keeps the curve's shape, or one with `shown` as its value; and grabs it.
    std::unique_ptr<Gesture> addKey(TrackId id, const Pointer &pointer, std::optional<double> shown = {});
    void paintSelectionBox(QPainter &painter) const;
    /// What to say when there is nothing to draw.
    QString emptyAdvice() const;

    /// The side of the selection's box that would be grabbed there.
    std::optional<Qt::Edge> gripAt(QPointF at) const;
};

} // namespace fliptween
