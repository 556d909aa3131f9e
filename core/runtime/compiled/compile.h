#pragma once

#include "runtime/compiled/part_indexes.h"
#include "runtime/compiled/scene_data.h"

namespace fliptween {

/// An earlier version of the project being compiled, and what it compiled to.
struct EarlierCompilation {
    const Project &project;
    const detail::SceneData &scene;
};

/// `project` is valid, and the result does not refer to it. Frames, curves and followers that are
/// unchanged since `earlier` are shared with it, which saves time and changes no result.
/// Throws ProjectError if the project passes a limit on copies, events or following.
std::shared_ptr<const detail::SceneData> compileScene(const Project &project, const PartIndexes &indexes,
                                                      const EarlierCompilation *earlier = nullptr);

} // namespace fliptween
