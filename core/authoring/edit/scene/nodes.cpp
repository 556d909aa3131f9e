#include "authoring/edit/scene/nodes.h"

#include "authoring/edit/rounding.h"
#include "authoring/edit/tracks/tracks.h"
#include "authoring/edit/tracks/variation.h"
#include "authoring/files/text.h"
#include "authoring/render/paint.h"
#include "runtime/editing/compiled_project.h"
#include "runtime/model/names.h"
#include "runtime/motion/angle.h"
#include "runtime/motion/two_bones.h"

#include <map>
#include <ranges>

namespace fliptween::edit {
namespace {

void scaleNode(Project &project, Node &node, Property property, double factor)
{
    if (snapToDecimal(factor) == 1 || !std::isfinite(factor))
        return;
    node.rest[property] = snapToDecimal(node.rest[property] * factor);
    for (Animation &animation : project.animations) {
        for (Track &track : animation.tracks) {
            if (track.node == node.id && track.property == property)
                remapValues(track, factor, 0);
        }
    }
}

/// Turns, scales and skews a node that shows as `pose` and `skew`, so that its axes in its parent are those of
/// `wanted`.
void fitAxes(Project &project, Node &node, const NodePose &pose, double skew, const QTransform &wanted)
{
    if (wanted.determinant() == 0 || pose.scaleX == 0 || pose.scaleY == 0)
        return;
    // A mirror goes into x, so that the node does not stand on its head.
    const double signX = std::copysign(1.0, wanted.determinant() * pose.scaleY * unitVector(skew).x);
    const Vec2 across = Vec2{wanted.m11(), wanted.m12()} * signX;
    const Vec2 down = Vec2{wanted.m21(), wanted.m22()} * std::copysign(1.0, pose.scaleY);
    const auto turnFrom = [](double degrees, double to) {
        return std::round(std::remainder(to - degrees, 360) * 1e9) / 1e9;
    };
    shiftNode(project, node, Property::Rotation, turnFrom(pose.rotation, angleBetween({1, 0}, across)));
    shiftNode(project, node, Property::Skew, turnFrom(skew, angleBetween({-across.y, across.x}, down)));
    scaleNode(project, node, Property::ScaleX, signX * std::hypot(across.x, across.y) / pose.scaleX);
    scaleNode(project, node, Property::ScaleY, std::hypot(down.x, down.y) / std::abs(pose.scaleY));
}

} // namespace

void shiftNode(Project &project, Node &node, Property property, double by)
{
    if (snapToDecimal(by) == 0)
        return;
    node.rest[property] = snapToDecimal(node.rest[property] + by);
    for (Animation &animation : project.animations) {
        for (Track &track : animation.tracks) {
            if (track.node != node.id || track.property != property || track.add)
                continue;
            setOwnNumber(track, variedOffset, snapToDecimal(track.offset + by));
            if (track.follow && track.follow->from)
                track.follow->from = snapToDecimal(*track.follow->from + by);
        }
    }
}

NodeId addNode(Project &project, const std::string &name, NodeId parent)
{
    return project.nodes.emplace_back(Node{project.newId<Node>(), freeNameIn(project.nodes, name), parent}).id;
}

NodeId addShape(Project &project, ShapeKind kind)
{
    const NodeId id = addNode(project, std::string(nameOf(kind)));
    const double side = 2 * std::ceil(project.stage.height / 12.0);
    const Color color = kind == ShapeKind::Ellipse ? Color{1, 0.8, 0.4} : Color{0.4, 0.8, 1};
    project.nodes.back().shape = Shape{kind, {side, side}, color, Vec2{side / 2, side}};
    return id;
}

NodeId groupNodes(Project &project, const std::vector<NodeId> &nodes)
{
    const std::vector<NodeId> members = outermostOf(project, nodes);
    if (members.empty())
        fail(Text::tr("Select the nodes to group first."));
    const Node first = partOf(project.nodes, members.front());
    Vec2 sum;
    for (const NodeId id : members) {
        const Node &member = partOf(project.nodes, id);
        if (member.ride != first.ride || (!first.ride.empty() && member.parent != first.parent))
            fail(Text::tr("These nodes do not all ride the same point, so a group would tear some of them off."));
        if (member.reach && member.reach->bones == 2)
            fail(Text::tr("\"%1\" reaches together with its parent, so no group can go between them.")
                     .arg(qString(member.name)));
        reparentNode(project, id, first.parent);
        sum = sum + Vec2{member.rest[Property::X], member.rest[Property::Y]};
    }
    Node group{project.newId<Node>(), freeNameIn(project.nodes, "group"), first.parent, first.ride};
    group.needsPoint = first.needsPoint;
    group.rest[Property::X] = std::round(sum.x / static_cast<double>(members.size())) + 0.0;
    group.rest[Property::Y] = std::round(sum.y / static_cast<double>(members.size())) + 0.0;
    for (const NodeId id : members) {
        Node &member = partOf(project.nodes, id);
        member.parent = group.id;
        member.ride.clear();
        member.needsPoint = false;
        for (const Property axis : {Property::X, Property::Y})
            shiftNode(project, member, axis, -group.rest[axis]);
    }
    return project.nodes.insert(std::ranges::find(project.nodes, first.id, &Node::id), std::move(group))->id;
}

NodeId duplicateNode(Project &project, NodeId node)
{
    partOf(project.nodes, node);
    std::map<NodeId, NodeId> twins;
    for (const NodeId member : withOwnTargets(project, subtreeOf(project, node)))
        twins.emplace(member, project.newId<Node>());
    for (Node copy : std::vector(project.nodes)) {
        if (!twins.contains(copy.id))
            continue;
        copy.parent = twins.contains(copy.parent) ? twins[copy.parent] : copy.parent;
        if (copy.reach && twins.contains(copy.reach->target))
            copy.reach->target = twins[copy.reach->target];
        copy.id = twins[copy.id];
        copy.name = freeNameIn(project.nodes, copy.name);
        project.nodes.push_back(std::move(copy));
    }
    for (Animation &animation : project.animations) {
        for (const Track &track : std::vector(animation.tracks)) {
            if (twins.contains(track.node)) {
                Track &twin = trackOf(project, duplicateTrack(project, track.id));
                twin.node = twins[track.node];
                twin.recipe = track.recipe;
            }
        }
    }
    return twins[node];
}

void dropReach(Project &project, Node &node)
{
    node.reach.reset();
    node.rest[Property::ReachWeight] = 1;
    for (Animation &animation : project.animations)
        std::erase_if(animation.tracks,
                      [&](const Track &t) { return t.node == node.id && t.property == Property::ReachWeight; });
}

void removeNode(Project &project, NodeId node)
{
    const std::set<NodeId> family = subtreeOf(project, partOf(project.nodes, node).id);
    for (Node &other : project.nodes) {
        if (other.reach && family.contains(other.reach->target))
            dropReach(project, other);
    }
    std::erase_if(project.nodes, [&](const Node &any) { return family.contains(any.id); });
    for (Animation &animation : project.animations)
        std::erase_if(animation.tracks, [&](const Track &track) { return family.contains(track.node); });
}

void reparentNode(Project &project, NodeId id, NodeId parent)
{
    Node &node = partOf(project.nodes, id);
    if (node.parent == parent)
        return;
    if (parent)
        partOf(project.nodes, parent);
    if (subtreeOf(project, id).contains(parent))
        fail(Text::tr("A node cannot go inside itself."));

    const Pose before(CompiledProject::withoutSwings(project).scene());
    const Matrix was = before.node(node.name).world;
    node.parent = parent;
    node.ride.clear();
    node.needsPoint = false;
    if (node.reach && !parent)
        node.reach->bones = 1;

    // The values are shifted and not set, as the path and the copies add to them.
    const std::optional<Reach> reach = std::exchange(node.reach, {});
    const Pose moved(CompiledProject::withoutSwings(project).scene());
    node.reach = reach;
    const NodeDetails &details = moved.details(node.name);
    shiftNode(project, node, Property::Order, before.details(node.name).drawOrder - details.drawOrder);
    const QTransform space =
        parent ? toQTransform(before.node(partOf(project.nodes, parent).name).world) : QTransform();
    if (!space.isInvertible())
        return;
    const QTransform local = toQTransform(was) * space.inverted();
    const NodePose &now = moved.node(node.name);
    shiftNode(project, node, Property::X, local.dx() - now.x);
    shiftNode(project, node, Property::Y, local.dy() - now.y);
    fitAxes(project, node, now, details.skew, local);
}

void reorderNode(Project &project, NodeId node, NodeId before)
{
    const std::set<NodeId> family = subtreeOf(project, node);
    if (family.contains(before))
        return;
    const auto moves = [&](const Node &any) { return family.contains(any.id); };
    const auto split = std::ranges::find(project.nodes, before, &Node::id);
    std::stable_partition(project.nodes.begin(), split, std::not_fn(moves));
    std::stable_partition(split, project.nodes.end(), moves);
}

void addPath(Project &project, NodeId node, AnimationId id)
{
    const int reach = std::max(4, project.stage.width / 4);
    partOf(project.nodes, node).path = QString("M-%1,0 C-%2,-%1 %2,-%1 %1,0").arg(reach).arg(reach / 2).toStdString();
    const Animation *animation = findById(project.animations, id);
    if (animation && std::ranges::none_of(animation->tracks, [&](const Track &t) {
            return t.node == node && t.property == Property::Progress;
        }))
        addTrack(project, id, node, Property::Progress);
}

} // namespace fliptween::edit
