#pragma once

#include "authoring/files/progress.h"
#include "authoring/import/formats/common/art.h"

#include <QByteArrayView>

namespace fliptween {

// Photoshop documents, of 8-bit RGB. The readers throw Error with the cause, or Cancelled.

/// Its visible layers as one sprite, which is named `name`.
Art readPhotoshop(QByteArrayView bytes, const std::string &name, const Progress &progress = {});
/// A part for each visible layer and group. Opacities are in the pixels.
Art readPhotoshopParts(QByteArrayView bytes, const std::string &name, const Progress &progress = {});

inline bool startsAsPhotoshop(QByteArrayView bytes)
{
    return bytes.startsWith("8BPS");
}

} // namespace fliptween
