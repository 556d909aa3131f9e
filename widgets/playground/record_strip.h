#pragma once

#include "widgets/common/canvas.h"

namespace fliptween {

class Workspace;

/// The playground's last seconds, as a band of the selected machine's states. Dragging scrubs them.
class RecordStrip : public Canvas {
public:
    explicit RecordStrip(Workspace &workspace);

    /// The x at which that many recorded frames have played. The newest frame ends at the right edge.
    double xOf(std::size_t position) const;
    std::size_t positionAt(double x) const;

protected:
    void paintContent(QPainter &painter) override;
    std::unique_ptr<Gesture> press(const Pointer &pointer) override;
    Hover hover(QPointF at) override;

private:
    /// For each position from 0 to the number of frames.
    std::vector<double> edges() const;

    Workspace &m_workspace;
};

} // namespace fliptween
