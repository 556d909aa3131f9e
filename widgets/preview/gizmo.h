#pragma once

#include "authoring/edit/scene/path_points.h"
#include "runtime/model/value_types.h"
#include "widgets/common/canvas.h"

#include <QPolygonF>
#include <QTransform>

#include <optional>

namespace fliptween {

class Workspace;

/// A node's handles on the stage, in the canvas's pixels. For a node with copies,
/// they are on the first.
struct Gizmo {
    /// These map to the canvas from the node's own space, and from its parent's.
    QTransform fromNode;
    QTransform fromParent;
    /// Maps to the canvas from the space of the node's path, if it has one.
    QTransform fromPath;
    std::optional<PathOutline> path;
    /// The corners around the node's art, or its children's, clockwise from the top left.
    QPolygonF corners;
    /// Of a part that hangs on another: the end by which it is turned.
    std::optional<QPointF> farEnd;
    /// On the side of the box that is far from the pivot, or beside it if that is short. Absent if it has no art.
    std::optional<QPointF> skewHandle;
    /// False while a reach decides its angle.
    bool turns = true;
    /// A target has no size to change.
    bool isTarget = false;

    /// Absent for the null id.
    static std::optional<Gizmo> of(Workspace &workspace, const QTransform &view, NodeId id);

    QPointF pivot() const { return fromNode.map(QPointF()); }
    QPointF rotationHandle() const;
    std::optional<edit::PathPoint> pathPointAt(QPointF at) const;
    /// Its far end counts too.
    bool isOnRotationHandle(QPointF at) const;
    bool isOnSkewHandle(QPointF at) const;
    bool isOnPivot(QPointF at) const;
    bool isOnCorner(QPointF at) const;

    void paint(QPainter &painter) const;
    /// With a ring, if it can be dragged.
    void paintPivot(QPainter &painter, bool moves) const;
    /// Without handles: for a node that is locked, or is not the first of those selected.
    void paintOutline(QPainter &painter, const QColor &color) const;
    void paintPath(QPainter &painter) const;
};

} // namespace fliptween
