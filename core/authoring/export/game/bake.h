#pragma once

#include "authoring/files/progress.h"
#include "runtime/model/project.h"

namespace fliptween {

/// The same motion, with every track a curve in place whose keys are linear or hold, and every
/// event on its animation. In each node's parent, positions and angles stay within `tolerance`,
/// and scales and opacity within a tenth of it. Throws Error or Cancelled.
Project bake(const Project &project, double tolerance, const Progress &progress = {});

} // namespace fliptween
