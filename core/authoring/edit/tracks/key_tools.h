#pragma once

#include "authoring/edit/curves/key_set.h"
#include "runtime/model/project.h"

namespace fliptween::edit {

// Edits of many keys by one amount. They pass over the kinds of values that they mean nothing for.

/// Keys of one animation, or whole tracks of it.
struct ToolTarget {
    AnimationId animation;
    std::vector<TrackId> tracks;
    /// Those of the tracks' keys that are meant.
    KeySet keys;
};

/// All of the tracks, with all their keys.
ToolTarget wholeTracks(const Project &project, AnimationId animation, const std::vector<TrackId> &tracks);

/// Each key takes a value between those of the nearest keys that are not picked: the earlier one's at a `share`
/// of 0, and the later one's at 1.
void setInBetween(Project &project, const KeySet &picked, double share);
/// Keys at `time`, on those of the tracks that have a key before it and one after.
KeySet addInBetweens(Project &project, const std::vector<TrackId> &tracks, double time, const Ease &ease);
/// Evens out the keys' values, from not at all at 0 to strongly at 1. A curve's first and last key stay.
void smoothKeys(Project &project, const KeySet &picked, double amount);
/// Scales the motion by `factor`: a run of keys about the line between its neighbours, and a whole track about its rest
/// value, or about its middle if it never comes near that.
void exaggerate(Project &project, const ToolTarget &target, double factor);
/// Each node's motion comes `seconds` later than that of the node before it in the scene; if they are negative, than
/// that of the node after it. Whole tracks of a loop wrap around, and any other animation grows to hold its keys.
void stagger(Project &project, const ToolTarget &target, double seconds);

} // namespace fliptween::edit
