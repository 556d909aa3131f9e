#pragma once

#include "authoring/document/slow_edits.h"
#include "authoring/slice/detect.h"

// What the slicer does to a sheet. Each function acts on the sheet and the cut that are selected
// when it is called, whatever is selected by the time its work is done.

namespace fliptween {

/// Null if no sheet is selected, or its image cannot be read.
QImage sheetImage(const Document &document, const Project &project, const Selection &selection);
/// Whether the selected sheet has an image, and frames that are cut here and not given by a source.
bool canBeCut(const Document &document);
/// The selected cut; for a sheet with none, one of the whole image.
Cut selectedCut(const Project &project, const Selection &selection);
/// Replaces the selected cut, or gives the sheet its first. The frames stay as they are: see `recut`.
void setSelectedCut(Project &project, const Selection &selection, const Cut &cut);

/// Runs `changeCuts`, which changes the sheet's `slice` alone, and cuts the sheet again.
SlowEdit recut(Document &document, const QString &label, const Document::Edit &changeCuts);
/// Runs `changeKey`, which changes the sheet's colour key or its tolerance alone, and has the frames follow.
SlowEdit rekey(Document &document, const QString &label, const Document::Edit &changeKey);

void setCutMethod(Document &document, const CutMethod &method);
/// A grid of cells like the frames that the selected cut has now.
Grid gridLikeFrames(const Document &document);
void removeSelectedCut(Document &document);
/// Removes the selected cut and keeps its frames.
void freezeSelectedCut(Document &document);
void revertManualEdits(Document &document);
void joinSelectedFrames(Document &document);
void removeSelectedFrames(Document &document);
/// Returns false if the edit was refused.
bool nudgeSelectedFrames(Document &document, QPoint pixels);
void removeSelectedSheet(Document &document);
/// Detects the frames of a sheet that was one frame until it got the key.
void setColorKey(Document &document, std::optional<Color> key);

/// Whether the selected sheet is the one frame of a GIF or an Aseprite file, which may be a sprite sheet.
bool canBecomeCuttable(const Document &document);
/// Makes it a picture that is cut here, and detects its frames.
void makeCuttable(Document &document);

/// Looks at a part of the selected sheet off the window's thread. `done` runs only if that sheet
/// still has the same pixels by then.
void startDetection(Document &document, std::optional<PixelRect> region,
                    const std::function<void(const Detection &)> &done);
/// Cuts by the best guess: the selected cut's part of the sheet, or else a new region.
void cutByDetection(Document &document, std::optional<PixelRect> newRegion = {});

} // namespace fliptween
