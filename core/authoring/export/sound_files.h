#pragma once

#include "authoring/files/output_batch.h"
#include "runtime/model/project.h"

namespace fliptween {

/// What becomes of a file that not every engine reads: see `Recording::isCommon`.
enum class RareSounds { Copy, WriteAsWav };

/// Adds a copy of each sound's file to the batch, as `STEM-NAME.wav` or the like, and returns the sounds with those
/// names for their files. Sounds that share a file share its copy.
std::vector<Sound> copySounds(std::vector<Sound> sounds, const QString &stem, OutputBatch &batch,
                              RareSounds rare = RareSounds::Copy);

/// The sounds with `data:` addresses for their files.
std::vector<Sound> embedSounds(std::vector<Sound> sounds);

} // namespace fliptween
