#pragma once

#include "runtime/model/project.h"

#include <vector>

namespace fliptween::godot {

/// The x and y of each corner, from the pivot.
std::vector<double> outlineOf(const Shape &shape);

} // namespace fliptween::godot
