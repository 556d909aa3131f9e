#pragma once

#include "runtime/model/value_types.h"
#include "widgets/common/canvas.h"

#include <QTransform>

#include <functional>
#include <set>

namespace fliptween {

// Drags that build a rig, in Setup. `view` maps the scene to the canvas.

class Workspace;

/// Moves the selected node's pivot. `fromNode` maps its own space to the canvas.
std::unique_ptr<Gesture> movePivotGesture(Workspace &workspace, const QTransform &fromNode);

/// The topmost part at a place on the canvas that is not one of these.
using PartFinder = std::function<NodeId(QPointF at, const std::set<NodeId> &ignored)>;
/// Links the selected nodes to the part that the pointer is let go on.
std::unique_ptr<Gesture> linkGesture(Workspace &workspace, const QTransform &view, PartFinder partAt);

std::unique_ptr<Gesture> moveGroundGesture(Workspace &workspace, const QTransform &view);
/// Flips the selected limb's bend when the button is let go.
std::unique_ptr<Gesture> flipBendGesture(Workspace &workspace);

} // namespace fliptween
