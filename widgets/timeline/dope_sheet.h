#pragma once

#include "widgets/keys/key_canvas.h"

namespace fliptween {

class TrackList;
struct TimelineRow;

/// Keys by time alone, in rows that line up with the list of tracks. A key in a heading's row stands for all the keys
/// below it at that time.
class DopeSheet : public KeyCanvas {
    Q_OBJECT
public:
    DopeSheet(Workspace &workspace, TimeAxis &axis, TrackList &tracks);

    std::optional<ValueMap> valueMap(TrackId /*track*/) const override { return std::nullopt; }
    edit::KeySet keysAt(const KeySpot &spot) const override;

protected:
    std::vector<KeySpot> findSpots(const SpotFilter &filter) const override;
    void paintContent(QPainter &painter) override;
    void clickEmpty(QPointF at) override;
    std::unique_ptr<Gesture> press(const Pointer &pointer) override;
    std::unique_ptr<Gesture> doublePress(const Pointer &pointer) override;
    Hover hover(QPointF at) override;
    void pan(QPointF pixels) override;

private:
    /// `among` is in the animation's order.
    std::vector<KeySpot> spotsOf(std::size_t row, const std::vector<const Track *> &among,
                                 const SpotFilter &filter) const;
    void paintRow(QPainter &painter, std::size_t row, const std::vector<const Track *> &editable);
    /// Null below the last.
    const TimelineRow *rowAt(QPointF at) const;
    /// A track without keys, whose bar a drag from there would move.
    TrackId slidingTrackAt(QPointF at) const;

    TrackList &m_tracks;
};

} // namespace fliptween
