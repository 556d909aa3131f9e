#pragma once

#include "runtime/model/project.h"

// The nodes on which effects play. Each function that takes the selected node returns the one that gets the tracks.

namespace fliptween::edit {

/// Makes the node clear at rest, so that it shows only while its effect plays, and has its copies play its clip at
/// different speeds. That would spoil a character, a part of one, or a node that is in use elsewhere, so such a one
/// stays, and small pieces are added to fly in its place.
NodeId makeParticle(Project &project, AnimationId animation, NodeId node);

/// Adds a child that is a small star of light, whose copies lie all over the node's art.
NodeId addSparkles(Project &project, AnimationId animation, NodeId node);
/// Adds a small cloud at the node's feet. It is no child, so that it stays on the ground.
NodeId addDust(Project &project, AnimationId animation, NodeId node);
/// Takes any of those three back, once no recipe needs the node's copies. A node that was added for one is removed,
/// unless it has been given other motion.
void clearParticles(Project &project, NodeId node, bool wasAdded);

/// The node that all others are under. It is added if there is none.
NodeId screenNode(Project &project, AnimationId animation, NodeId node);
/// Removes a node that was added so, unless it has been given other work. Its children stay.
void clearScreen(Project &project, NodeId node);

} // namespace fliptween::edit
