#pragma once

#include "authoring/edit/tracks/posing.h"

namespace fliptween::edit {

enum class Restacking { Forward, Back };

struct Restacked {
    /// The part that it is now just in front of, or just behind.
    NodeId passed;
    KeySet keys;
    /// The other nodes whose `order` had to change, to keep their places.
    std::vector<std::string> others = {};
};

/// Moves a node past the next part that it overlaps, or else past the next of all. The parts below it go along as far
/// as they are drawn next to it. In an animation this keys `order` at the moment, on as few nodes as it can; at rest it
/// changes the list, or the rest values. Throws Error if there is nothing to pass.
Restacked restack(Project &project, const Moment &moment, Restacking way);

} // namespace fliptween::edit
