#pragma once

#include "runtime/model/project.h"

namespace fliptween {

/// The first release's web player refuses a node with a `chase`, and a game may have that player among its sources.
/// So where it can read the rest, each chase moves into its node's `meta`, unless that is not an object.
void moveChasesToMeta(Project &game);

} // namespace fliptween
