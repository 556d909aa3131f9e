#pragma once

#include "authoring/edit/names.h"
#include "authoring/edit/tree.h"

#include <set>

namespace fliptween::edit {

/// An empty node, which groups others or can be given a frame.
NodeId addNode(Project &project, const std::string &name, NodeId parent = {});
/// A plain shape that stands on (0, 0).
NodeId addShape(Project &project, ShapeKind kind);

/// Puts the nodes under a new empty one in their middle. They keep their places and their order of drawing.
NodeId groupNodes(Project &project, const std::vector<NodeId> &nodes);

/// The node's children are included, and so are their tracks in every animation. So are the empty targets that only
/// they reach for.
NodeId duplicateNode(Project &project, NodeId node);
/// With its children. Whatever reaches for one of them stops reaching.
void removeNode(Project &project, NodeId node);
/// Removes the node's reach and its `reachWeight` tracks, and resets that weight. The target node stays.
void dropReach(Project &project, Node &node);

/// Shifts a property's rest value, and the tracks that replace that value.
void shiftNode(Project &project, Node &node, Property property, double by);
/// At rest it stays as it is on the stage, in front of and behind the same nodes, and its tracks shift along.
/// Throws Error for a parent below the node.
void reparentNode(Project &project, NodeId id, NodeId parent);
/// Draws it, with its children, just before `before`, or on top if that is no id.
void reorderNode(Project &project, NodeId node, NodeId before);

/// Gives the node an arched path, and the animation a track that travels it if it has none.
void addPath(Project &project, NodeId node, AnimationId id);

} // namespace fliptween::edit
