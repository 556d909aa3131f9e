#pragma once

#include "authoring/edit/names.h"

class QImage;

namespace fliptween::edit {

/// Cuts a sheet on a grid. The nth frame stays the nth frame, with its name and its uses, and a
/// clip of all the sheet's frames remains one. Returns the names of the clips, nodes and
/// animations that lost a frame.
std::vector<std::string> sliceSheet(Project &project, SheetId id, const QImage &image, const Grid &grid);

/// Removes the sheet and every use of its frames.
void removeSheet(Project &project, SheetId id);

} // namespace fliptween::edit
