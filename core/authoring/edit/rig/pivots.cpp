#include "authoring/edit/rig/pivots.h"

#include "authoring/edit/names.h"
#include "authoring/edit/rig/reaching.h"
#include "authoring/edit/rounding.h"
#include "authoring/edit/scene/nodes.h"
#include "authoring/edit/sprites/marks.h"
#include "runtime/compiled/placing.h"
#include "runtime/editing/compiled_project.h"
#include "runtime/motion/angle.h"
#include "runtime/motion/two_bones.h"

namespace fliptween::edit {

namespace {

Vec2 tidied(Vec2 v)
{
    return {snapToDecimal(v.x) + 0.0, snapToDecimal(v.y) + 0.0};
}

/// The node, and all that share a frame with it or with one another. Their frames are added to `frames`.
std::set<NodeId> sharersOf(const Project &project, NodeId id, std::set<FrameId> &frames)
{
    std::set<NodeId> sharers{id};
    frames = framesOfNode(project, id);
    for (bool hasGrown = !frames.empty(); std::exchange(hasGrown, false);) {
        for (const Node &node : project.nodes) {
            std::set<FrameId> own = sharers.contains(node.id) ? std::set<FrameId>() : framesOfNode(project, node.id);
            if (std::ranges::any_of(own, [&](FrameId frame) { return frames.contains(frame); })) {
                sharers.insert(node.id);
                frames.merge(own);
                hasGrown = true;
            }
        }
    }
    return sharers;
}

/// All that belongs to one node. `rest` is the pose before any change.
void moveOrigin(Project &project, const Pose &rest, NodeId id, Vec2 by)
{
    Node &node = partOf(project.nodes, id);
    const NodePose &pose = rest.node(node.name);
    const Vec2 unit = unitVector(pose.rotation);
    const Vec2 inParent =
        (Matrix{unit.x, unit.y, -unit.y, unit.x, 0, 0} * shapeOf(pose, rest.details(node.name).skew)).map(by);

    // A foot's pivot is its leg's tip, and the target goes along.
    if (const Node *limb = limbEndingIn(project, node); limb && limb != &node) {
        Reach &reach = *partOf(project.nodes, limb->id).reach;
        reach.tip = tidied(reach.tip + inParent);
        const Matrix &target = rest.node(partOf(project.nodes, reach.target).name).world;
        moveOrigin(project, rest, reach.target,
                   unmap(target, target.map({}) + pose.world.map(by) - pose.world.map({})).value_or(Vec2{}));
    }
    shiftNode(project, node, Property::X, inParent.x);
    shiftNode(project, node, Property::Y, inParent.y);
    if (node.shape)
        node.shape->pivot = tidied(node.shape->pivot.value_or(node.shape->size * 0.5) + by);
    if (node.reach)
        node.reach->tip = tidied(node.reach->tip - by);
    if (node.swing)
        node.swing->tip = tidied(node.swing->tip - by);

    const Frame *frame = project.frame(node.rest.frame);
    for (Node &child : project.nodes) {
        // A point is measured from the pivot, so its rider stays put by itself.
        if (child.parent == id && !(frame && findByName(frame->points, child.ride))) {
            shiftNode(project, child, Property::X, -by.x);
            shiftNode(project, child, Property::Y, -by.y);
        }
    }
}

} // namespace

void movePivot(Project &project, NodeId id, Vec2 by)
{
    const Pose rest(CompiledProject::withoutSwings(project).scene());
    std::set<FrameId> frames;
    const std::set<NodeId> sharers = sharersOf(project, id, frames);
    for (const NodeId sharer : sharers)
        moveOrigin(project, rest, sharer, by);

    std::set<FrameId> standIns;
    for (const Skin &skin : project.skins) {
        for (const auto &[from, to] : skin.frames) {
            if (frames.contains(from))
                standIns.insert(to);
        }
    }
    frames.merge(standIns);
    changeFrames(
        project, [&](const Frame &frame) { return frames.contains(frame.id); },
        [by](Frame &frame) { frame.pivot = tidied(frame.pivotOrCentre() + by); });

    // A joint that has crossed its limb's line bends the other way now.
    for (Node &node : project.nodes) {
        if (node.reach && node.reach->bones == 2) {
            const Vec2 joint{node.rest[Property::X], node.rest[Property::Y]};
            node.reach->bend = bendIn(rest, project, node, node.ride.empty() ? std::optional(joint) : std::nullopt)
                                   .value_or(node.reach->bend);
        }
    }
}

} // namespace fliptween::edit
