#pragma once

#include "widgets/keys/time_canvas.h"

namespace fliptween {

/// The times, the playhead's handle and the loop range.
class Ruler : public TimeCanvas {
    Q_OBJECT

public:
    Ruler(Workspace &workspace, TimeAxis &axis);

protected:
    void paintContent(QPainter &painter) override;
    void paintOverlay(QPainter &painter) override;
    std::unique_ptr<Gesture> press(const Pointer &pointer) override;
    Hover hover(QPointF at) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    /// Paints the labels, except those that the playhead's tag would partly cover.
    void paintLabels(QPainter &painter, const QRectF &covered) const;
    /// The time of the range's other edge, if one is under the pointer.
    std::optional<double> anchorOpposite(QPointF at) const;
};

} // namespace fliptween
