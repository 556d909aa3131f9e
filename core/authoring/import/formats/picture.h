#pragma once

#include "authoring/files/progress.h"
#include "authoring/import/formats/common/art.h"

// Still pictures, upright. All but `isStillPicture` throw Error, naming the file.

namespace fliptween {

/// Whether the file is one picture that `readImage` would not give as it is meant to be seen: a GIF of
/// one frame, a Photoshop document, an Aseprite file of one frame whose slices are not sprites, or an image that its
/// EXIF orientation turns or mirrors. False for a file that cannot be read.
bool isStillPicture(const QString &file);

/// The whole picture of such a file or of a plain image, as ARGB32. It adds to `warnings` what was not carried over.
QImage readPicture(const QString &file, QStringList *warnings = nullptr);

/// The first file's picture as one untrimmed page, with one sprite.
Art readWholePicture(const QStringList &files, const Progress &progress);

/// A sprite for each file, named after it. The art is named by the stem that they share, or else by their folder.
Art readNumberedImages(const QStringList &files, const Progress &progress);

} // namespace fliptween
