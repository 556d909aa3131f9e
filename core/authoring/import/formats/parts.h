#pragma once

#include "authoring/files/progress.h"
#include "authoring/import/formats/common/art.h"

#include <QStringList>

namespace fliptween {

/// Whether it starts as an Aseprite file or a Photoshop document does.
bool isLayeredFile(const QString &file);
/// The names of the visible layers of such a file, and how many frames it has, without drawing any. Throws Error.
struct LayerList {
    QStringList names;
    std::size_t frames = 1;
};
LayerList layersOf(const QString &file);

/// A part for each layer of one layered file, or for each image, from back to front.
/// Throws Error, naming the file and the cause, or Cancelled.
Art readParts(const QStringList &files, const Progress &progress);

} // namespace fliptween
