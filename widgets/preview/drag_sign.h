#pragma once

#include "runtime/model/property.h"

#include <QSize>
#include <QString>

class QPainter;

namespace fliptween {

class Workspace;

/// What a drag of these properties of the selected node would change. Empty if nothing is selected, outside Setup and
/// Record.
QString describeDrag(const Workspace &workspace, const std::vector<Property> &properties);
/// At the foot of a canvas of that size. In Setup and Record, a frame of the mode's colour goes round the canvas too.
void paintDragSign(QPainter &painter, const Workspace &workspace, const QString &text, QSize size);

} // namespace fliptween
