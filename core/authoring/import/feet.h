#pragma once

#include "authoring/render/images.h"

#include <set>

namespace fliptween {

/// Gives frames a pivot at the character's feet: one for all frames of a size, and for other
/// sizes the one that stands the character on the same spot. Each set is the frames of one file.
void placeFeet(Project &project, ImageStore &images, const std::vector<std::set<FrameId>> &framesByFile);

} // namespace fliptween
