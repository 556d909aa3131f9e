#pragma once

#include "authoring/import/imported_art.h"

namespace fliptween {

/// The size of the picture that the parts make together.
PixelPair sizeOfParts(const ImportedArt &imported);

/// Adds a node for each part, under a new one that stands on (0, 0), and returns that. The project has the parts'
/// frames already, and `parts` refer to those.
NodeId addPartNodes(Project &project, const std::string &name, const std::vector<ImportedArt::Part> &parts);

/// Makes `node` play `clip` in the animation that `animations` has under the tag's name, which is added if need be.
void playPartClip(Project &project, NodeId node, ClipId clip, const std::string &tag,
                  std::map<std::string, AnimationId> &animations);

} // namespace fliptween
