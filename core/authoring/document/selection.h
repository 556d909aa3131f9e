#pragma once

#include "authoring/edit/curves/keys.h"
#include "authoring/edit/sprites/mark.h"
#include "authoring/edit/tracks/take.h"
#include "runtime/model/project.h"

#include <QStringList>

#include <set>

namespace fliptween {

/// What the panels show and act on. It is restored by undo, and never saved.
struct Selection {
    AnimationId animation;
    NodeId node;
    /// The nodes that are selected besides `node`, which is the one that the inspector and the curves show.
    std::set<NodeId> otherNodes;
    TrackId track;
    edit::KeySet keys;
    std::set<MarkerId> markers;
    SheetId sheet;
    /// In the order that they were picked.
    std::vector<FrameId> frames;
    /// Of the sheet's cuts, if it has any.
    std::size_t cut = 0;
    edit::Mark mark;
    ClipId clip;
    std::optional<std::size_t> clipEntry;

    MachineId machine;
    /// At most one of these two. The state is one of the machine's.
    StateId state;
    InputId input;
    /// Of the `compassPoints`, if the state has a compass.
    std::size_t compassPoint = 0;

    /// What was last drawn or performed. It can be fitted again until another edit follows.
    std::optional<edit::Take> take;

    /// What the last import, reload or cut could not keep, a sentence each, until it is dismissed.
    QStringList losses;

    bool operator==(const Selection &) const = default;

    /// All the selected nodes, `node` first.
    std::vector<NodeId> nodes() const;
    bool hasNode(NodeId id) const { return id == node || otherNodes.contains(id); }

    // Each of these brings the rest along: a track its node, a node its clip and sheet.
    void pickAnimation(const Project &project, AnimationId id);
    void pickNode(const Project &project, NodeId id);
    /// The first becomes `node`.
    void pickNodes(const Project &project, const std::vector<NodeId> &ids);
    /// Adds it to the selected nodes, or takes it out.
    void toggleNode(const Project &project, NodeId id);
    void pickTrack(const Project &project, TrackId id);
    void pickKeys(const Project &project, edit::KeySet picked);
    void pickClip(const Project &project, ClipId id);
    /// Also selects the state's machine, and an animation that the state plays.
    void pickState(const Project &project, StateId id);
    void pickInput(InputId id);

    /// Forgets what the project lacks, and falls back on its first animation, sheet, clip and machine.
    void dropMissing(const Project &project);
    /// Takes `outdated` out of `losses`, and puts `fresh` first.
    void replaceLosses(const QStringList &outdated, const QStringList &fresh);
};

} // namespace fliptween
