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

/// The `keyedTrack`. If there is none, it adds a track that changes nothing yet.
TrackId keyedOrNewTrack(Project &project, const Moment &moment, Property property);

/// What the track from `keyedOrNewTrack` alone gives at the moment. The property must be a number.
double keyedValueAt(Project project, const Moment &moment, Property property);

/// Adds a track of one key. It goes before the property's other tracks, which add to it.
void addHeldValue(Project &project, const Moment &moment, Property property, const KeyValue &value);

enum class Keying { Off, Auto };

/// What a new value of a property changes.
enum class Scope {
    /// The key at the moment, which is added if need be.
    Key,
    /// All of the property's motion in this animation, and no other.
    Animation,
    /// The node's own value, which every animation starts from.
    RestPose,
};

/// The rest pose changes only for a moment outside any animation, or in a project that has no other.
Scope scopeOf(const Project &project, const Moment &moment, Property property, Keying keying);

/// Makes a property that shows `from` show `to`, by changing what `scopeOf` says. Returns the key, if one was set.
KeySet setShownValue(Project &project, const Moment &moment, Property property, const KeyValue &from,
                     const KeyValue &to, Keying keying, const Ease &ease);

/// Adds a key that holds what a number shows, unless one is at the moment already.
KeySet keyInPlace(Project &project, const Moment &moment, Property property, const Ease &ease);

/// Adds a key at the moment to each of the node's keyed tracks, or without any to `x`, `y` and `rotation`.
KeySet keyPose(Project &project, const Moment &moment, const Ease &ease);

/// Adds a key that holds what the property shows, or removes the key that is at the moment.
KeySet toggleKey(Project &project, const Moment &moment, Property property, const KeyValue &shown, const Ease &ease);

} // namespace fliptween::edit
