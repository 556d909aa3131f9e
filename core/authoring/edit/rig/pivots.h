#pragma once

#include "runtime/model/project.h"

namespace fliptween::edit {

/// Moves a node's pivot by `by`, in its own coordinates. At rest its art, its children and its limb stay where they
/// are. The pivot is that of all the frames that it shows, so other nodes that show those keep their art in place too.
void movePivot(Project &project, NodeId id, Vec2 by);

} // namespace fliptween::edit
