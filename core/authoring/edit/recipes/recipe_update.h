#pragma once

#include "runtime/editing/compiled_project.h"

namespace fliptween::edit {

/// Follows every edit. A recipe is fitted to its animation's new length, and its sliders take up what was dragged on
/// its curves. One that has lost a track, or has other keys or another kind of curve, becomes ordinary tracks.
/// `project` is valid, and `earlier` is any version of it. Returns whether a motion changed.
bool updateRecipes(Project &project, const CompiledProject &earlier);

} // namespace fliptween::edit
