#pragma once

#include <QRectF>

class QPainter;

namespace fliptween {

class Document;
class TimeAxis;
struct Track;

/// Fills the animation's stretch of `band` with the colours of a track of the selected animation.
void paintColorBand(QPainter &painter, const QRectF &band, const Document &document, const Track &track,
                    const TimeAxis &axis);

} // namespace fliptween
