#pragma once

#include "authoring/edit/keys.h"

namespace fliptween::edit {

/// The keys as their tracks show them, from time 0, as the text of a small project. So they can
/// be pasted into any other project.
std::string copyKeys(const Project &project, const KeySet &keys);

struct PasteTarget {
    AnimationId animation;
    NodeId node;
    TrackId track;
    double time = 0;
};

/// Keys of one track go into the target track if that takes their kind. Others go to the same
/// property of the target node, or of the nodes of the same names if they came from several.
/// Missing tracks are made. Returns the new keys. Throws Error if `text` holds none.
KeySet pasteKeys(Project &project, std::string_view text, const PasteTarget &target);

} // namespace fliptween::edit
