#pragma once

#include "runtime/compiled/part_indexes.h"
#include "runtime/compiled/scene_data.h"

namespace fliptween {

/// Fills in the scene's inputs and machines.
void compileMachines(const Project &project, const PartIndexes &indexes, detail::SceneData &scene);

} // namespace fliptween
