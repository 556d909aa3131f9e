#pragma once

#include "runtime/model/problem.h"
#include "runtime/model/project.h"

namespace fliptween {

/// Every rule of the model that the project breaks. Files and edits pass through the same rules, which are in `rules/`.
std::vector<Problem> validate(const Project &project);
/// The same, but quicker: it passes over the keys and the lists of tracks that the project shares with one that is
/// valid.
std::vector<Problem> validate(const Project &project, const Project &valid);

} // namespace fliptween
