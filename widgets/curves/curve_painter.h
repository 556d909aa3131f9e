#pragma once

#include "widgets/curves/curve_controls.h"

class QImage;

namespace fliptween {

/// Lines at round values of one plot, and their labels.
struct ValueGrid {
    ValueMap map;
    Graph graph;
    QColor labelColor;

    bool operator==(const ValueGrid &) const = default;
};

ValueGrid valueGridOf(const Plot &plot);
void paintValueGrid(QPainter &painter, const ValueGrid &grid, QSize size);

/// Each curve with its keys, its ghost past both ends, and a follower's target. `painter` paints on `image`.
void paintPlots(QPainter &painter, QImage &image, std::span<const Plot> plots, const TimeAxis &axis);

/// A grip's name keeps clear of `labels`, and is added to them.
void paintControl(QPainter &painter, const CurveControl &control, const QColor &color, QRegion &labels);

} // namespace fliptween
