#pragma once

#include "authoring/import/imported_art.h"

#include <optional>

namespace fliptween {

/// Imported art that has the layout of art in the project, so that it can stand in for it.
struct SkinArt {
    /// Its sheets, with the frames, pivots, points and boxes that they take over. It has no clips.
    ImportedArt art;
    /// From the project's frames to those of `art`.
    std::vector<Skin::Swap> swaps;
    /// The name of the first sheet that it stands in for.
    std::string original;
    /// Whether it shows the same figures in other colours, so that it is hardly meant as more motion.
    bool isLikely = true;
};

/// Nothing unless each of its sheets has the size of one in the project, its number and size of frames, or its layers.
std::optional<SkinArt> asSkin(const Project &project, const ImageStore &images, ImportedArt imported);
SkinId addSkin(Project &project, SkinArt skin);
/// After layered art was read again: a layer that is new to it, or to a skin's file, joins the skin by its name.
void pairNewLayers(Project &project, const std::vector<FrameId> &added);

} // namespace fliptween
