#pragma once

#include "runtime/model/project.h"

#include <functional>

namespace fliptween::edit {

using Patch = std::function<void(Project &)>;

/// Turns `from` into `to`, and holds only the parts, keys and frames that differ. A snapshot would
/// keep a whole list of keys for each one that moved.
Patch patchBetween(const Project &from, const Project &to);

} // namespace fliptween::edit
