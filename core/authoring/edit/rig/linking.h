#pragma once

#include "authoring/render/images.h"
#include "runtime/model/project.h"

namespace fliptween::edit {

/// Makes `parent` the parent of `child`, which stays where it is. A part whose pivot is still where the import put it
/// gets it at the joint: where the two overlap, or at its end that is nearer to `dropped`, a point of the scene.
/// A group that this leaves empty goes.
void linkPart(Project &project, const ImageStore &images, NodeId child, NodeId parent, Vec2 dropped);

} // namespace fliptween::edit
