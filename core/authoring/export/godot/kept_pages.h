#pragma once

#include "authoring/export/export_cache.h"

namespace fliptween::godot {

/// Each frame, with the index of its picture.
using FramePictures = std::vector<std::pair<const Frame *, std::size_t>>;

/// The same sprites, with each frame where the earlier export at `stem` had it, and new ones below them all.
///
/// A game reads a scene's new regions at once, but keeps the old pages until Godot's editor has imported them again.
/// So the first page lists the frames' places for the next export. The `fresh` layout is taken if there is no such
/// list, or if new frames would make the last page too tall or leave the pages mostly empty. Throws Error or Cancelled.
PackedSprites keepingPlaces(const PackedSprites &fresh, const FramePictures &frames, const QString &stem,
                            const Progress &progress);

} // namespace fliptween::godot
