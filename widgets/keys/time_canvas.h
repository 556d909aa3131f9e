#pragma once

#include "widgets/common/canvas.h"
#include "widgets/keys/time_axis.h"
#include "widgets/workspace/workspace.h"

namespace fliptween {

/// A canvas along the timeline's axis, with the playhead over it.
class TimeCanvas : public Canvas {
    Q_OBJECT

public:
    TimeCanvas(const QString &name, Workspace &workspace, TimeAxis &axis);

    Workspace &workspace() const { return m_workspace; }
    Document &document() const { return m_workspace.document; }
    TimeAxis &axis() const { return m_axis; }

    /// With snapping on: the nearest of `magnets` and the sounds' peaks within a few pixels, or else the nearest frame.
    double snapTime(double time, const Pointer &pointer, const std::vector<double> &magnets = {}) const;

protected:
    void paintOverlay(QPainter &painter) override { m_axis.paintPlayhead(painter, height()); }
    void pan(QPointF pixels) override { m_axis.pan(pixels.x()); }
    void zoom(QPointF at, QPointF factor) override { m_axis.zoom(at.x(), factor.x()); }

private:
    Workspace &m_workspace;
    TimeAxis &m_axis;
};

/// The nearest of `magnets` to `value`, if one is within `reach`.
std::optional<double> nearestWithin(double value, const std::vector<double> &magnets, double reach);

} // namespace fliptween
