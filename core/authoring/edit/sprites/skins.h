#pragma once

#include "authoring/edit/sprites/frame_uses.h"
#include "runtime/model/project.h"

namespace fliptween::edit {

/// Whether the sheet is there for skins alone: one of them shows its frames, and no node or clip does.
bool onlyStandsIn(const Project &project, const Sheet &sheet);

/// Carries each change of a pivot, point or box since `before` over to the frames that stand in, where those had the
/// same. Or a point that is added to a character would be missing from its skins.
void followMarksInSkins(Project &project, const Project &before);

SkinId duplicateSkin(Project &project, SkinId id);
/// Also removes the sheets that only this skin used.
Losses removeSkin(Project &project, SkinId id);

} // namespace fliptween::edit
