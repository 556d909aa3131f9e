#pragma once

#include "widgets/curves/curve_painter.h"
#include "widgets/curves/plot_layer.h"

namespace fliptween {

/// All that lies behind the selected curve, as one opaque picture: the grids and the other curves. It is kept while
/// they stay as they are, so that a step of a drag copies it and blends nothing.
class CurveBackdrop {
public:
    /// Covers `canvas`, which `painter` paints on. `plots` point into `scene`. The selected one is last, and only gives
    /// the values' grid.
    void paint(QPainter &painter, const QImage &canvas, std::span<const Plot> plots, const CompiledProject &scene,
               const TimeAxis &axis);

private:
    /// With the layer's picture, all that decides the pixels.
    struct Look {
        QSize pixels;
        double pixelRatio = 0;
        TimeAxis::Grid times;
        std::optional<ValueGrid> values;
        bool hasLayer = false;

        bool operator==(const Look &) const = default;
    };

    PlotLayer m_layer;
    Look m_look;
    QImage m_image;
};

} // namespace fliptween
