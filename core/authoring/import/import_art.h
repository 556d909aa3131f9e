#pragma once

#include "authoring/files/progress.h"
#include "authoring/import/import_options.h"
#include "authoring/import/imported_art.h"

namespace fliptween {

/// Reads sheets, atlases, Aseprite files, GIFs, numbered images and folders of them as one
/// character. A file that cannot be used is left out, and named in the warnings. Throws Error, naming
/// each file, if none can be used; or Cancelled.
ImportedArt importArt(const QStringList &paths, const ImportOptions &options = {}, const Progress &progress = {});

/// Reads one source again.
ImportedArt importArt(const Source &source, const Progress &progress = {});

} // namespace fliptween
