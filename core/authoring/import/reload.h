#pragma once

#include "authoring/import/parcel.h"

namespace fliptween {

/// The sheets that one source gave, or one bare sheet: what is read again together.
using ArtGroup = std::vector<SheetId>;

std::vector<ArtGroup> artGroups(const Project &project);

/// The files that the group is read from.
QStringList filesOf(const Project &project, const ArtGroup &group);

/// Brings a source's sheets and clips up to `fresh`, which is that source read again. Frames keep
/// their names, marks and uses. A clip follows its tag unless it has been changed here.
/// `images` has the sheets' present pixels.
edit::Losses reloadSource(Project &project, const ArtGroup &group, Parcel fresh, ImageStore &images);

} // namespace fliptween
