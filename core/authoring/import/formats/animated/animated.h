#pragma once

#include "authoring/files/progress.h"
#include "authoring/import/formats/common/art.h"

// Files that hold their own pixels. Their frames are named `name_0`, `name_1` and so on, and
// without tags they play as one called `name`. Both readers throw Error with the cause, or Cancelled.

namespace fliptween {

Art readAseprite(QByteArrayView bytes, const std::string &name, const Progress &progress = {});
Art readGif(QByteArrayView bytes, const std::string &name, const Progress &progress = {});

} // namespace fliptween
