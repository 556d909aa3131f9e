#pragma once

#include <QRectF>
#include <QString>

class QPainter;

namespace fliptween {

class PlaygroundLoop;

/// What shows how the body moves: a floor with marks, or from above a chequered field.
/// `stage` and the painter are in the scene's coordinates.
void paintGround(QPainter &painter, const PlaygroundLoop &playground, const QRectF &stage);

/// What the keys do now, for the stage's corner.
QString playgroundSign(const PlaygroundLoop &playground, bool hasKeys);

} // namespace fliptween
