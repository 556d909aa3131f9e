#pragma once

#include "runtime/model/project.h"

#include <set>

namespace fliptween::edit {

/// Makes a node trail behind its parents' motion, and each part below it behind that. Returns how many now swing.
/// Throws Error if none has an end to swing.
std::size_t addSwing(Project &project, NodeId node);

/// The nodes that swing and hang together with this one, above it and below. Empty if it does not swing itself.
std::set<NodeId> swingingChain(const Project &project, NodeId node);

} // namespace fliptween::edit
