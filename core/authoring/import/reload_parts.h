#pragma once

#include "authoring/import/imported_art.h"

#include <set>

namespace fliptween {

/// Brings a rig up to its layers, after their frames and clips have been reloaded. New layers get nodes, and layers
/// that were restacked in the art are restacked here. Pivots, parents and motion stay.
///
/// `parts` refer to the project's frames, and their `clips` are the ones that are new. `before` lists the source's
/// frames as they were. Returns a sentence on what was added, if anything.
QStringList followLayers(Project &project, const std::vector<ImportedArt::Part> &parts,
                         const std::vector<Frame> &before);

} // namespace fliptween
