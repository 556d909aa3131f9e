#pragma once

#include "runtime/compiled/scene_data.h"

#include <functional>

namespace fliptween {

/// Gives `animation`, which has its tracks, the swings of all the scene's nodes. `count` hears of each number of
/// samples that is taken, and throws to stop it. Throws Error if a tip's motion is too detailed to follow.
void solveSwings(const detail::SceneData &scene, CompiledAnimation &animation,
                 const std::function<void(std::size_t)> &count);

} // namespace fliptween
