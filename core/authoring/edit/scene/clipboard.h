#pragma once

#include "authoring/edit/curves/keys.h"

#include <set>

namespace fliptween::edit {

/// The keys as their tracks show them, from time 0, as the text of a small project. So they can
/// be pasted into any other project.
std::string copyKeys(const Project &project, const KeySet &keys);
/// The same for events.
std::string copyEvents(const Animation &animation, const std::set<MarkerId> &markers);

struct PasteTarget {
    AnimationId animation;
    NodeId node;
    TrackId track;
    double time = 0;
};

/// Holds keys or events, never both.
struct Pasted {
    KeySet keys;
    std::set<MarkerId> markers;
};

/// Keys of one track go into the target track if that takes their kind. Others go to the same
/// property of the target node, or of the nodes of the same names if they came from several.
/// Missing tracks are made. Throws Error if `text` holds neither keys nor events.
Pasted paste(Project &project, std::string_view text, const PasteTarget &target);

} // namespace fliptween::edit
