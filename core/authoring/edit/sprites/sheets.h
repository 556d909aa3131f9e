#pragma once

#include "authoring/edit/sprites/frame_uses.h"

class QImage;

// `image` is the sheet's, as ARGB32 with its colour key applied.

namespace fliptween::edit {

/// Cuts a sheet anew. A frame keeps its name, marks and uses if a new one lies in its place, or,
/// under a grid of another pitch, if it has the same number. Pivots that the cut placed are placed
/// again. Frames made by hand stay as they are.
Losses cutSheet(Project &project, SheetId id, const QImage &image, std::vector<Cut> cuts);

/// The same for a change of the pixels alone, as of the colour key. With no `before`, the pivots
/// all stay, so that the character does not shift because the artist touched its feet. A frame
/// that is in use outlasts becoming blank.
Losses followImage(Project &project, SheetId id, const QImage &image, const QImage *before = nullptr);

/// Removes a cut and keeps its frames.
Losses freezeCut(Project &project, SheetId id, const QImage &image, std::size_t cut);

/// Takes back what was drawn, changed and deleted by hand within the sheet's cuts.
Losses revertManualEdits(Project &project, SheetId id, const QImage &image);

/// Removes the sheet and every use of its frames.
Losses removeSheet(Project &project, SheetId id);

/// Replaces the path of an image or a source that has moved. Other missing files that are in its
/// new folder follow.
void relinkFile(Project &project, const QString &from, const QString &to);

} // namespace fliptween::edit
