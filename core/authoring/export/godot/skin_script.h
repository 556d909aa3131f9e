#pragma once

#include "authoring/export/godot/textures.h"

namespace fliptween::godot {

/// The fields that give a Godot 4 scene's root its `skins` property. Skins whose points or boxes differ from those
/// of the frames that they replace are named in `warnings`, as only their pictures are swapped.
Fields skinFields(const std::vector<Skin> &skins, const SpritePages &pages, Textures &textures, ResourceFile &file,
                  QStringList &warnings);

} // namespace fliptween::godot
