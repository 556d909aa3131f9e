#pragma once

#include "authoring/document/document.h"

namespace fliptween {

/// Where dropped sounds go in the selected animation.
struct SoundTarget {
    double time = 0;
    /// If it is not empty, the first sound goes to the events of this name, and gets no event of its own.
    std::string event = {};
};

/// Reads the files in the background, and gives each an event that plays it. One that has the name of a sound whose
/// file is gone takes that file's place instead. Those that cannot be read are named in a refusal, and the others still
/// added.
void addSoundFiles(Document &document, const QStringList &files, const SoundTarget &target);

} // namespace fliptween
