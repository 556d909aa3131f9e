#pragma once

#include "authoring/export/godot/textures.h"

namespace fliptween::godot {

/// The dictionary that the root's script reads: for each skin, pairs of a plain texture and the one that stands in.
/// Skins whose points or boxes differ from those of the frames that they replace are named in `warnings`, as only their
/// pictures are swapped.
std::string skinTable(const std::vector<Skin> &skins, const SpritePages &pages, Textures &textures,
                      QStringList &warnings);

} // namespace fliptween::godot
