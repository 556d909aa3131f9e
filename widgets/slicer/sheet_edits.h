#pragma once

#include "authoring/document/selection.h"
#include "authoring/edit/sprites/frame_uses.h"
#include "authoring/slice/detect.h"

// What the slicer's fields, gestures and commands do to the selected sheet.

namespace fliptween {

class Workspace;

/// Null if there is no sheet, or its image cannot be read.
QImage sheetImage(Workspace &workspace, const Project &project, const Selection &selection);
/// Whether it has an image, and frames that are cut here and not by a source.
bool canBeCut(Workspace &workspace);
/// The selected cut; for a sheet with none, one of the whole image.
Cut selectedCut(const Project &project, const Selection &selection);

/// Frames that went unmissed are a notice. Anything more stays in the panel until it is dismissed.
void reportLosses(Workspace &workspace, Selection &selection, const edit::Losses &losses);

/// Cuts the sheet again after `change`.
void changeCuts(Workspace &workspace, Project &project, Selection &selection,
                const std::function<void(std::vector<Cut> &)> &change);
/// Replaces the selected cut, or gives the sheet its first.
void setCut(Workspace &workspace, Project &project, Selection &selection, const Cut &cut);
void setColorKey(Workspace &workspace, std::optional<Color> key);
/// The same within an edit.
void changeColorKey(Workspace &workspace, Project &project, Selection &selection, std::optional<Color> key,
                    int tolerance);

/// Looks at a part of the selected sheet off the window's thread. `done` runs only if the sheet
/// still shows the same pixels by then.
void startDetection(Workspace &workspace, std::optional<PixelRect> region,
                    const std::function<void(const Detection &)> &done);
/// Cuts by the best guess: the selected cut's part of the sheet, or else a new region.
void cutByDetection(Workspace &workspace, std::optional<PixelRect> newRegion = {});

} // namespace fliptween
