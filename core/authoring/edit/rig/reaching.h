#pragma once

#include "authoring/edit/tracks/posing.h"
#include "fliptween/pose.h"

#include <QStringList>

namespace fliptween::edit {

// Limbs that reach for a target.

struct AddedReach {
    NodeId target;
    /// The animations that move the limb already, in which the reach was turned off to leave them as they are.
    std::vector<std::string> turnedOffIn;
};
/// Gives the limb that ends in `moment.node` a target where that is now, which changes no pose. A foot keeps its angle
/// too. The target lies outside the body, so it stays when that moves.
AddedReach addReach(Project &project, const Moment &moment);

/// The node whose reach brings this one to a target: its parent if it is the hand or foot at that one's tip, or else
/// itself. Null if neither has one.
const Node *limbEndingIn(const Project &project, const Node &node);
/// The same for any node that has to do with a limb: a bone, its hand or foot, or its target.
const Node *limbOf(const Project &project, NodeId id);
bool isTarget(const Project &project, NodeId id);
/// Whether a reach at its full weight decides the node's rotation in that pose.
bool isTurnedByReach(const Project &project, const Pose &pose, NodeId id);

/// Takes a limb's reach away, with its foot's, and the targets that nothing else needs.
void removeReach(Project &project, NodeId limb);

/// Removes nodes with their children, and with the targets that only those reached for. Returns the names of the nodes
/// that are left without their target.
std::vector<std::string> removeParts(Project &project, const std::vector<NodeId> &nodes);

/// The hand or foot at the tip of a limb of two bones. Null if there is none.
const Node *endOfLimb(const Project &project, const Node &limb);
/// Makes that turn with the limb's target, in place of with the limb.
void setKeepsAngle(Project &project, NodeId limb, bool keeps);

/// The way that a node with a reach of two bones bends in a pose, or would with its pivot at `joint` in its parent.
/// Nothing if it is straight.
std::optional<Bend> bendIn(const Pose &pose, const Project &project, const Node &limb, std::optional<Vec2> joint = {});

} // namespace fliptween::edit
