#pragma once

#include "authoring/export/godot/text/syntax.h"

// The scripts of a Godot 4 scene, from resources/godot-scene.

namespace fliptween::godot {

std::string rootScript();
std::string playerScript();

/// Builds it into the file, so that it cannot replace a script of the user's. Returns the literal that refers to it.
std::string addScript(ResourceFile &file, std::string_view source);

} // namespace fliptween::godot
