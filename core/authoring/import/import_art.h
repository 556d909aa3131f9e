#pragma once

#include "authoring/files/progress.h"
#include "authoring/import/imported_art.h"

namespace fliptween {

/// How bare sheets are cut.
struct ImportOptions {
    /// Detected if absent.
    std::optional<CutMethod> method = {};
    std::optional<PixelRect> region = {};
    /// The size of frame that the character has already.
    std::optional<PixelPair> usualCell = {};
};

/// Reads sheets, atlases, Aseprite files, GIFs, numbered images and folders of them as one
/// character. Throws Error, naming the file, or Cancelled.
ImportedArt importArt(const QStringList &paths, const ImportOptions &options = {}, const Progress &progress = {});

/// Reads one source again.
ImportedArt importArt(const Source &source, const Progress &progress = {});

} // namespace fliptween
