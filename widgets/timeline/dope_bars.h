#pragma once

#include "widgets/timeline/timeline_rows.h"

#include <QColor>
#include <QRectF>

class QPainter;

namespace fliptween {

// What lies behind the keys in a row of the dope sheet.

class TimeAxis;

/// A colour's gradient, a clip's frames, the cycles of a curve without keys, or else a line from the first key to the
/// last. The track is one of the selected animation.
void paintTrackBar(QPainter &painter, const QRectF &row, const Document &document, const Track &track,
                   const TimeAxis &axis, const QColor &color);
void paintSpans(QPainter &painter, const QRectF &row, const std::vector<edit::TimeSpan> &spans, const TimeAxis &axis,
                const QColor &color);

} // namespace fliptween
