#pragma once

#include "runtime/model/project.h"

#include <set>

namespace fliptween::edit {

// Questions about the tree of nodes.

/// The node and all below it.
std::set<NodeId> subtreeOf(const Project &project, NodeId node);
std::set<NodeId> subtreesOf(const Project &project, const std::vector<NodeId> &roots);
/// `nodes`, and the empty targets that only they reach for, with what is below those.
std::set<NodeId> withOwnTargets(const Project &project, std::set<NodeId> nodes);
/// Every node with its depth, each followed by those below it, as the Scene panel lists them.
std::vector<std::pair<const Node *, int>> treeOrder(const Project &project);
/// Those of `nodes` that are not below another of them, in that order.
std::vector<NodeId> outermostOf(const Project &project, const std::vector<NodeId> &nodes);
/// Whether it is locked, or a node above it is.
bool isLocked(const Project &project, NodeId id);

} // namespace fliptween::edit
