#pragma once

#include "authoring/edit/scene/path_points.h"
#include "widgets/common/canvas.h"

#include <QPolygonF>
#include <QTransform>

#include <optional>

namespace fliptween {

class Workspace;

/// The selected node's handles on the stage, in the canvas's pixels. For a node with copies,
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

    /// Absent if no node is selected.
    static std::optional<Gizmo> of(Workspace &workspace, const QTransform &view);

    QPointF pivot() const { return fromNode.map(QPointF()); }
    QPointF rotationHandle() const;
    std::optional<edit::PathPoint> pathPointAt(QPointF at) const;
    bool isOnRotationHandle(QPointF at) const;
    bool isOnCorner(QPointF at) const;

    void paint(QPainter &painter) const;
    void paintPath(QPainter &painter) const;
};

std::unique_ptr<Gesture> moveNodeGesture(Workspace &workspace, const Gizmo &gizmo);
std::unique_ptr<Gesture> rotateNodeGesture(Workspace &workspace, const Gizmo &gizmo);
std::unique_ptr<Gesture> scaleNodeGesture(Workspace &workspace, const Gizmo &gizmo);
std::unique_ptr<Gesture> movePathPointGesture(Workspace &workspace, const Gizmo &gizmo, const edit::PathPoint &point);

} // namespace fliptween
