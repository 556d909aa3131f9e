#pragma once

#include "authoring/edit/clipboard/excerpt.h"

#include <QStringList>

namespace fliptween::edit {

enum class PasteMode {
    /// Copied nodes and animations are added. Keys and tracks go to the target.
    Plain,
    /// In the other modes whatever was copied gives its motion to the target nodes, from their own rest poses.
    Motion,
    /// With `x` and `rotation` going the other way.
    Mirrored,
    /// Half a loop later, wrapped around.
    OppositeLimb,
};

struct PasteTarget {
    AnimationId animation = {};
    std::vector<NodeId> nodes = {};
    TrackId track = {};
    double time = 0;
    PasteMode mode = PasteMode::Plain;
};

/// What a paste added, to be selected.
struct Pasted {
    AnimationId animation = {};
    std::vector<NodeId> nodes = {};
    TrackId track = {};
    KeySet keys = {};
    std::set<MarkerId> markers = {};
    /// A sentence on each thing that was left out.
    QStringList omissions = {};
};

/// Throws Error if the excerpt has nothing for this mode, or its motion no node to go to.
Pasted paste(Project &project, const Excerpt &excerpt, const PasteTarget &target);

} // namespace fliptween::edit
