#pragma once

#include "widgets/keys/key_canvas.h"

namespace fliptween {

class RowList;

/// Keys by time alone, in rows that line up with the list of tracks.
class DopeSheet : public KeyCanvas {
    Q_OBJECT

public:
    DopeSheet(Workspace &workspace, TimeAxis &axis, RowList &tracks);

    std::optional<ValueMap> valueMap(TrackId /*track*/) const override { return std::nullopt; }

protected:
    std::vector<KeySpot> findSpots(const SpotFilter &filter) const override;
    void paintContent(QPainter &painter) override;
    void clickEmpty(QPointF at) override;
    std::unique_ptr<Gesture> doublePress(const Pointer &pointer) override;
    void pan(QPointF pixels) override;

private:
    std::vector<KeySpot> spotsOf(std::size_t row, const Track &track, const SpotFilter &filter) const;
    TrackId trackAt(QPointF at) const;

    RowList &m_tracks;
};

} // namespace fliptween
