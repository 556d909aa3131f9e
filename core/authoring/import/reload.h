#pragma once

#include "authoring/import/imported_art.h"

#include <QDateTime>

namespace fliptween {

/// The sheets that one source gave, or one bare sheet: what is read again together.
using ArtGroup = std::vector<SheetId>;

std::vector<ArtGroup> artGroups(const Project &project);

/// A run of numbered images as it is on disk now: without files that have gone, and with those of
/// its stem that were written after `since`. Any other source is as it was.
Source sourceOnDisk(Source source, const QDateTime &since);

/// The files that the group would be read from, its source first.
QStringList filesOf(const Project &project, const ArtGroup &group, const QDateTime &since);

/// The sheet's image or source if that does not exist, and else empty.
QString missingFile(const Sheet &sheet);

/// Brings a source's sheets and clips up to `fresh`, which is that source read again. Frames keep
/// their names, marks and uses. A clip follows its tag unless it has been changed here.
/// `images` has the sheets' present pixels. Nodes that were added for new layers are named in `news`.
edit::Losses reloadSource(Project &project, const ArtGroup &group, ImportedArt fresh, const ImageStore &images,
                          QStringList &news);

} // namespace fliptween
