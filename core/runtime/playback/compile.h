#pragma once

#include <fliptween/scene.h>

namespace fliptween {

struct Project;

/// `project` is valid. Throws ProjectError if it passes a limit on copies, events or following.
Scene compile(Project project);

/// The same for the project that was read from `file`, which the error then names.
Scene compile(Project project, const std::filesystem::path &file);

} // namespace fliptween
