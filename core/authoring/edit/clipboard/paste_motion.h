#pragma once

#include "authoring/edit/clipboard/paste.h"

namespace fliptween::edit {

/// Gives the tracks of the excerpt's first animation to nodes of the target's animation, which must be there.
///
/// The motion of one copied node goes to each target node, and that of its children to their children in order. That of
/// several goes to as many targets in order, or else to the nodes of the same names.
/// Keys are merged in at the target's time. Whole tracks take the place of those that they would hide.
Pasted pasteMotion(Project &project, const Excerpt &excerpt, const PasteTarget &target);

} // namespace fliptween::edit
