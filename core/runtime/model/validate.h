#pragma once

#include "runtime/model/problem.h"
#include "runtime/model/project.h"

namespace fliptween {

/// Every rule of the model that the project breaks. Files and edits pass through the same rules.
std::vector<Problem> validate(const Project &project);

} // namespace fliptween
