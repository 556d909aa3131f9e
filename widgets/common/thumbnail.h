#pragma once

#include "runtime/model/value_types.h"

#include <QRectF>

class QPainter;

namespace fliptween {

class Document;

/// Draws a frame as large as fits in `box`, with sharp pixels if it is enlarged.
void paintThumbnail(QPainter &painter, const QRectF &box, Document &document, FrameId id);

/// A translucent rectangle, for a selection by dragging.
void paintRubberBand(QPainter &painter, const QRectF &band);

} // namespace fliptween
