#pragma once

#include "authoring/files/progress.h"
#include "authoring/import/import_options.h"
#include "authoring/import/imported_art.h"

namespace fliptween {

/// Reads layered files and images as the parts of one character, from back to front. Throws Error, naming the file, or
/// Cancelled.
ImportedArt importParts(const QStringList &paths, const ImportOptions &options, const Progress &progress);

/// Gives each part one pivot for all its frames, in the middle of its art.
void centrePivots(ImportedArt &imported);

/// Whether files could be meant as parts, as well as for frames.
struct PartsOffer {
    /// Of the layers, or of the images.
    QStringList names;
    bool isLikelier = false;
};
/// Nothing if they are plainly frames, or cannot be read: importing them will name the cause. Throws Cancelled.
std::optional<PartsOffer> partsOfferFor(const QStringList &paths, const Progress &progress);

} // namespace fliptween
