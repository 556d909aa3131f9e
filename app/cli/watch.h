#pragma once

#include "authoring/files/progress.h"

#include <functional>

namespace fliptween {

/// Runs `work`, and prints how far it is on standard error if it takes long. An interrupt, a
/// hang-up or a closed pipe cancels it, so that it can clean up, and then ends the program as it would have.
void runWatched(const Progress &progress, const std::function<void()> &work);

} // namespace fliptween
