#pragma once

#include "runtime/playback/director.h"

namespace fliptween::detail {

/// All that a player remembers, as JSON that refers to the scene's parts by name.
std::string savePlayer(const Director &director);

/// A player of `scene` that goes on from there, with what it can of parts that the scene has changed or lost.
/// Throws Error, naming every problem, if `savePlayer` could not have written the text.
Director restorePlayer(std::string_view saved, Scene scene);

} // namespace fliptween::detail
