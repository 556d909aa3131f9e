#pragma once

#include "authoring/files/progress.h"
#include "authoring/import/formats/common/art.h"

// Animated images. Their frames are named `name_0`, `name_1` and so on, and play as one tag called
// `name`. The readers throw Error with the cause, or Cancelled.

namespace fliptween {

/// These three go by the file's content.
bool isGif(const QString &file);
bool isAnimatedPng(const QString &file);
bool isAnimatedWebP(const QString &file);

Art readGif(QByteArrayView bytes, const std::string &name, const Progress &progress = {});
Art readApng(QByteArrayView bytes, const std::string &name, const Progress &progress = {});
Art readWebP(QByteArrayView bytes, const std::string &name, const Progress &progress = {});

/// The data of the first such chunk of a WebP file. Empty if there is none.
QByteArray findWebPChunk(QByteArrayView bytes, QByteArrayView type);

} // namespace fliptween
