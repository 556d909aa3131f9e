#pragma once

#include "authoring/files/progress.h"
#include "authoring/import/reload.h"

namespace fliptween {

/// A project with one group of its art read again.
struct ReloadedArt {
    Project project;
    /// The group's new pixels.
    ImageStore images;
    /// What the project had that the new art leaves no place for.
    edit::Losses losses;
    QStringList warnings;
};

/// Reads the group's files, and brings the project up to them. `images` has the pixels that its frames
/// were cut from. Numbered images that were written after `since` join their run.
/// Throws Error, naming the file, or Cancelled.
ReloadedArt reloadGroup(Project project, const ArtGroup &group, const ImageStore &images, const QDateTime &since,
                        const Progress &progress = {});

} // namespace fliptween
