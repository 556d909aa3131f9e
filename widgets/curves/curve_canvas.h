#pragma once

#include "widgets/curves/curve_backdrop.h"
#include "widgets/curves/curve_controls.h"
#include "widgets/curves/value_axis.h"

namespace fliptween {

/// The graph of the listed tracks. A selected track of frames, switches or colours has its keys
/// in a row along the bottom.
class CurveCanvas : public KeyCanvas {
    Q_OBJECT

public:
    CurveCanvas(Workspace &workspace, TimeAxis &axis);

    std::optional<ValueMap> valueMap(TrackId track) const override;
    std::vector<CurveControl> controls() const;

    void fitAll();
    void fitSelection();

protected:
    std::vector<KeySpot> findSpots(const SpotFilter &filter) const override;
    void paintContent(QPainter &painter) override;
    std::unique_ptr<Gesture> press(const Pointer &pointer) override;
    std::unique_ptr<Gesture> doublePress(const Pointer &pointer) override;
    void clickEmpty(QPointF at) override;
    Hover hover(QPointF at) override;
    void pan(QPointF pixels) override;
    void zoom(QPointF at, QPointF factor) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    void followDocument();
    void invalidate();
    /// The selected track's plot is last.
    const std::vector<Plot> &plots() const;
    const Plot *plotOf(TrackId track) const;
    const Plot *plotAt(QPointF at) const;
    /// A curve without keys, which a drag from there would move as a whole.
    const Plot *slidingPlotAt(QPointF at) const;
    /// The curve that the pencil would draw on: the selected one.
    const Plot *pencilPlot() const;
    std::optional<CurveControl> controlAt(QPointF at) const;
    /// Of the selected track, as a grip at that place.
    std::optional<CurveControl> bandEdgeAt(QPointF at) const;
    std::vector<KeySpot> rowSpots(const SpotFilter &filter) const;

    // Worked out when first asked for, as listeners hear of a change in no set order.
    mutable ValueAxis m_values;
    mutable std::vector<Plot> m_plots;
    /// Indexes into the plots.
    mutable std::map<TrackId, std::size_t> m_places;
    mutable bool m_plotsAreStale = true;
    /// Keeps what the plots point into alive.
    mutable CompiledProject m_plotted;
    CurveBackdrop m_backdrop;
    std::pair<AnimationId, NodeId> m_subject;
};

} // namespace fliptween
