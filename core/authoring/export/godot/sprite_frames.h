#pragma once

#include "authoring/export/godot/textures.h"

namespace fliptween::godot {

/// A SpriteFrames resource with an animation for each clip.
std::string spriteFramesText(const Project &project, const SpritePages &pages, ResourceFile file,
                             QStringList &warnings);

} // namespace fliptween::godot
