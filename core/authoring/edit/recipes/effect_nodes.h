#pragma once

#include "runtime/model/project.h"

// The nodes on which effects play. Each function that takes the selected node returns the one that gets the tracks.

namespace fliptween::edit {

/// Makes the node clear at rest, so that it shows only while its effect plays. The other animations that move it look
/// as they did. Its copies play its clip at different speeds.
NodeId makeParticle(Project &project, AnimationId animation, NodeId node);
/// Gives it back its opacity, and takes its copies away, unless another effect needs them.
void unmakeParticle(Project &project, NodeId node);

/// Adds a child that is a small star of light, whose copies lie all over the node's art.
NodeId addSparkles(Project &project, AnimationId animation, NodeId node);
/// Adds a small cloud at the node's feet. It is no child, so that it stays on the ground.
NodeId addDust(Project &project, AnimationId animation, NodeId node);
/// Removes the node unless a track still drives it or one below it.
void removeIfStill(Project &project, NodeId node);

/// The node that all others are under. It is added if there is none.
NodeId screenNode(Project &project, AnimationId animation, NodeId node);

} // namespace fliptween::edit
