#pragma once

#include "widgets/curves/curve_controls.h"

namespace fliptween {

/// Lines at round values of one plot, and their labels.
void paintValueGrid(QPainter &painter, const Plot &plot, QSize size);

/// The curve, its ghost past both ends, and a follower's target. `thin` is for crowds of curves:
/// a pen wider than a pixel costs many times more.
void paintPlot(QPainter &painter, const Plot &plot, const TimeAxis &axis, QSize size, bool thin);

void paintControl(QPainter &painter, const CurveControl &control, const QColor &color);

} // namespace fliptween
