#pragma once

#include "widgets/preview/gizmo.h"

namespace fliptween {

// Drags that pose the selected nodes, or with Record on perform their motion. Each node moves in its parent's space,
// and turns and grows about its own pivot. `view` maps the scene to the canvas, and `gizmo` is the one that was
// grabbed.

struct Project;
struct Selection;

/// The selected nodes that are not locked, and would not be carried along by another.
std::vector<NodeId> movableNodes(const Project &project, const Selection &selection);

/// `clicked` is called if the pointer never leaves the spot.
std::unique_ptr<Gesture> moveNodesGesture(Workspace &workspace, const QTransform &view, std::function<void()> clicked);
std::unique_ptr<Gesture> rotateNodesGesture(Workspace &workspace, const Gizmo &gizmo, const QTransform &view);
std::unique_ptr<Gesture> skewNodesGesture(Workspace &workspace, const Gizmo &gizmo, const QTransform &view);
std::unique_ptr<Gesture> scaleNodesGesture(Workspace &workspace, const Gizmo &gizmo, const QTransform &view);
std::unique_ptr<Gesture> movePathPointGesture(Workspace &workspace, const Gizmo &gizmo, const edit::PathPoint &point);

} // namespace fliptween
