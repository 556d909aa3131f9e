#pragma once

#include "authoring/export/godot/textures.h"

namespace fliptween::godot {

/// The scene, with a root called `name`, written into the empty `file`. Throws Error or Cancelled.
std::string sceneText(ExportJob &job, const std::string &name, const SpritePages &pages, ResourceFile file,
                      const Progress &progress);

} // namespace fliptween::godot
