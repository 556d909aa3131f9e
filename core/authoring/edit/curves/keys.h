#pragma once

#include "authoring/edit/curves/key_set.h"
#include "authoring/edit/names.h"

// Edits of one keyed curve, in the curve's own time and values.

namespace fliptween::edit {

/// The curve of a track. Throws Error if it has no keys.
KeyedCurve &keysOf(Project &project, TrackId id);
KeyedCurve &keysOf(Project &project, Track &track);
std::optional<std::size_t> indexOfKey(const KeyedCurve &curve, KeyId key);
/// The key at that time, or the later one where two make a jump. Null if there is none.
const Key *keyAt(const KeyedCurve &curve, double time);

/// Changes the value of the key at `time`, or adds one with `ease` and automatic handles.
KeyId setKey(Project &project, KeyedCurve &curve, double time, const KeyValue &value, const Ease &ease);

/// Adds a key on the curve without changing its shape. A segment whose ease cannot be cut in two
/// becomes Bézier keys first.
KeyId insertKey(Project &project, KeyedCurve &curve, double time, const Ease &ease);

/// Puts keys into a curve, in place of any at the same times.
void mergeKeys(KeyedCurve &curve, std::vector<Key> keys);

/// The tracks with keys that `keys` touches, in the project's order.
std::vector<const Track *> tracksOf(const Project &project, const KeySet &keys);
std::vector<Track *> tracksOf(Project &project, const KeySet &keys);
/// Calls `change` with the curve and index of each key. It must not add or remove any.
void changeKeys(Project &project, const KeySet &keys, const std::function<void(KeyedCurve &, std::size_t)> &change);

/// A track that would be left without keys is removed.
void removeKeys(Project &project, const KeySet &keys);
void setEase(Project &project, const KeySet &keys, const Ease &ease);

/// The key that starts the segment which a selected key stands for: itself, or the one before
/// if it is the last.
std::size_t segmentOf(const KeyedCurve &curve, std::size_t key);

} // namespace fliptween::edit
