#pragma once

#include <fliptween/scene.h>

namespace fliptween {

struct Project;

/// `project` is valid. Throws ProjectError if it passes a limit on copies, events or following.
Scene compile(Project project);
/// The same scene, but quicker: curves and followers that `earlier` has unchanged are taken from it.
Scene recompile(Project project, const Scene &earlier);

/// The same for the project that was read from `file`, which the error then names.
Scene compile(Project project, const std::filesystem::path &file);

} // namespace fliptween
