#pragma once

#include "authoring/files/progress.h"
#include "authoring/import/formats/common/art.h"

namespace fliptween {

/// By the file's extension, in any case. Nothing for a plain image, or for anything else.
std::optional<SourceKind> sourceKindOf(const QString &file);

/// `tags` is empty if the source has no tags, animations or durations, as with numbered images,
/// whose sprites are named after their files.
/// Throws Error, naming the file and the cause, or Cancelled.
Art readArt(const Source &source, const Progress &progress = {});

} // namespace fliptween
