#pragma once

#include "authoring/edit/curves/keys.h"
#include "runtime/editing/compiled_project.h"

// Changing what a node shows at one time, whichever tracks bring that about.

namespace fliptween::edit {

struct Moment {
    /// A null id means the rest pose.
    AnimationId animation;
    NodeId node;
    double time = 0;
};

/// The node's properties as its tracks give them, with no path or copy folded in.
PropertyValues valuesAt(const CompiledProject &scene, const Moment &moment);

/// The last of the node's tracks for a property, if that has keys. Null otherwise.
const Track *keyedTrack(const Project &project, const Moment &moment, Property property);

enum class Keying { Off, Auto };

/// Makes a property that shows `from` show `to`.
/// With auto-key it sets a key at the moment, on a new track if need be. Without, it changes the
/// key that is there already, or else moves the whole motion: the rest value or the track.
/// Returns the key, if one was set.
KeySet setShownValue(Project &project, const Moment &moment, Property property, const KeyValue &from,
                     const KeyValue &to, Keying keying, const Ease &ease);

/// Adds a key that holds what the property shows, or removes the key that is at the moment.
KeySet toggleKey(Project &project, const Moment &moment, Property property, const KeyValue &shown, const Ease &ease);

} // namespace fliptween::edit
