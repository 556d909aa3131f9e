#pragma once

#include "authoring/edit/curves/key_set.h"
#include "runtime/model/project.h"

#include <set>

namespace fliptween::edit {

/// What was copied, as a small project that holds all that it needs. So it can be pasted into any other project.
struct Excerpt {
    enum class Kind { Keys, Events, Tracks, Nodes, Animation };

    Kind kind = Kind::Keys;
    /// Its first animation is the one that was shown. Nodes that were not copied are there as bare places in the tree.
    Project project = {};
    /// The nodes that were copied, each with all below it.
    std::vector<NodeId> roots = {};
    /// Keys start at time 0. This is the time at which they stood.
    double start = 0;
    /// Whether the keys are all that their tracks have.
    bool hasAllKeys = false;
};

/// The keys as their tracks show them.
Excerpt copyKeys(const Project &project, const KeySet &keys);
Excerpt copyEvents(const Project &project, AnimationId animation, const std::set<MarkerId> &markers);
Excerpt copyTrack(const Project &project, AnimationId animation, TrackId id);
/// With their children, and their motion in every animation.
Excerpt copyNodes(const Project &project, AnimationId shown, const std::vector<NodeId> &nodes);
/// With the whole trees of the nodes that it moves, for a project that lacks them.
Excerpt copyAnimation(const Project &project, AnimationId id);

} // namespace fliptween::edit
