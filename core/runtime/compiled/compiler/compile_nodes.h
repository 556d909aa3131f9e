#pragma once

#include "runtime/compiled/part_indexes.h"
#include "runtime/compiled/scene_data.h"

namespace fliptween {

/// Gives `scene`, which has its frames already, its nodes and their instances. Throws ProjectError
/// if they pass a limit.
void compileNodes(const Project &project, const PartIndexes &indexes, detail::SceneData &scene);

} // namespace fliptween
