#pragma once

#include "authoring/export/baking/baked_for.h"
#include "authoring/export/baking/solved_motion.h"

#include <set>

namespace fliptween::baking {

/// What the animations of one bake share. Nothing changes it while they are baked side by side.
struct BakedRig {
    const CompiledProject &scene;
    BakedFor player;
    SolvedMotion solved;
    /// The animations of the further machines that do not add.
    std::set<AnimationId> replacing;
    /// One for each of the scene's instances.
    std::vector<Node> nodes = {};

    /// Whether `scale` and `stretch` stay properties of their own. The first release's player cannot read them, and
    /// cannot read machines either.
    bool keepsScales() const;
    /// A copy's offset, and the point that it rides while its parent is at rest.
    Vec2 restShift(const NodeInstance &instance) const;
    /// Whether a ping-pong's way back is not its way out in reverse. It is then baked as a loop of both ways.
    bool unrolls(const CompiledAnimation &animation) const;
    /// Seconds, once it is baked.
    double durationOf(const CompiledAnimation &animation) const;
};

/// A track that has no ids of its own yet, as those are given in order.
struct BakedTrack {
    NodeId node;
    Property property;
    std::vector<Key> keys;
    Extras extras;
    /// As for `Context::subject`.
    QString subject;
};

/// The tracks of one animation. Each thread needs a context of its own. Throws Error or Cancelled.
std::vector<BakedTrack> bakeTracks(const BakedRig &rig, std::size_t animation, Context &context);

} // namespace fliptween::baking
