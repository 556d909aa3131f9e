#include "authoring/edit/rig/reaching.h"

#include "authoring/edit/names.h"
#include "authoring/edit/rig/bones.h"
#include "authoring/edit/rounding.h"
#include "authoring/edit/scene/nodes.h"
#include "authoring/edit/tree.h"
#include "authoring/files/text.h"
#include "authoring/render/paint.h"
#include "runtime/compiled/placing.h"
#include "runtime/motion/two_bones.h"

#include <cmath>

namespace fliptween::edit {

namespace {

Vec2 restPosition(const Node &node)
{
    return {node.rest[Property::X], node.rest[Property::Y]};
}

bool hasArt(const Node *node)
{
    return node && node->hasArt();
}

/// The parent of a bone, if that is the next bone of its limb. A trunk is not: it has several limbs, or no part above
/// it.
const Node *boneAbove(const Project &project, const Node &bone)
{
    const Node *parent = findById(project.nodes, bone.parent);
    if (!hasArt(parent) || !bone.ride.empty() || restPosition(bone) == Vec2{}
        || (bone.copies && bone.copies->count > 1))
        return nullptr;
    const std::vector<const Node *> children = childrenOf(project, parent->id);
    if (children.size() == 1) {
        const QSizeF own = artBounds(project, bone).size();
        const QSizeF above = artBounds(project, *parent).size();
        const bool isMuchLarger = above.width() * above.height() > 3 * own.width() * own.height();
        return hasArt(findById(project.nodes, parent->parent)) || !isMuchLarger ? parent : nullptr;
    }
    // One other child may be a pad or a cuff.
    const auto isTrim = [&](const Node *child) { return child != &bone && childrenOf(project, child->id).empty(); };
    const bool hasTrim = children.size() == 2 && std::ranges::any_of(children, isTrim);
    return hasTrim && hasArt(findById(project.nodes, parent->parent)) ? parent : nullptr;
}

/// The character's root, if it has one that is no part of its body.
NodeId holderOfTargets(const Project &project, const Node &firstBone)
{
    const Node *top = &firstBone;
    while (top->parent)
        top = &partOf(project.nodes, top->parent);
    const bool isHips = top->id == firstBone.parent && restPosition(*top) != Vec2{};
    return top == &firstBone || hasArt(top) || isHips ? NodeId{} : top->id;
}

/// Whether the node comes about as low as any part of its character.
bool standsOnGround(const Project &project, const Pose &rest, const Node &node)
{
    const auto boundsOf = [&](const Node &any) {
        return toQTransform(rest.node(any.name).world).mapRect(artBounds(project, any));
    };
    NodeId top = node.id;
    while (partOf(project.nodes, top).parent)
        top = partOf(project.nodes, top).parent;
    QRectF all;
    for (const NodeId member : subtreeOf(project, top))
        all |= boundsOf(partOf(project.nodes, member));
    return boundsOf(node).bottom() > all.bottom() - 0.12 * all.height();
}

Matrix worldOf(const Project &project, const Pose &pose, NodeId node)
{
    return node ? pose.node(partOf(project.nodes, node).name).world : Matrix{};
}

/// Adds an empty node at a point of the scene.
NodeId addTarget(Project &project, const std::string &name, NodeId parent, const Matrix &space, Vec2 place)
{
    const NodeId id = addNode(project, name, parent);
    const Vec2 position = unmap(space, place).value_or(Vec2{});
    project.nodes.back().rest[Property::X] = snapToDecimal(position.x) + 0.0;
    project.nodes.back().rest[Property::Y] = snapToDecimal(position.y) + 0.0;
    return id;
}

/// Whether it moves the node, or one above it as far as `holder`.
bool movesLimb(const Project &project, const Animation &animation, NodeId end, NodeId holder)
{
    using enum Property;
    std::set<NodeId> lineage;
    for (NodeId node = end; node && node != holder; node = partOf(project.nodes, node).parent)
        lineage.insert(node);
    return std::ranges::any_of(animation.tracks, [&](const Track &track) {
        return lineage.contains(track.node)
               && !setOf({Opacity, Tint, Flash, FlashColor, Property::Frame, Visible, Order})
                       .test(bitOf(track.property));
    });
}

/// Puts the target where the limb's tip is in `shown`, and turns it as a foot that keeps its angle is turned.
void poseTarget(Project &project, const Moment &moment, const Pose &rest, const Pose &shown, const Node &limb)
{
    const Node target = partOf(project.nodes, limb.reach->target);
    const auto inHolder = [&](const Pose &pose, const Node &node, Vec2 point) {
        return unmap(worldOf(project, pose, target.parent), pose.node(node.name).world.map(point)).value_or(Vec2{});
    };
    const Vec2 place = inHolder(shown, limb, limb.reach->tip);
    double turn = 0;
    if (const Node *foot = endOfLimb(project, limb); foot && foot->reach) {
        turn = angleBetween(inHolder(rest, *foot, foot->reach->tip) - inHolder(rest, *foot, {}),
                            inHolder(shown, *foot, foot->reach->tip) - place);
    }
    for (const auto &[property, value] :
         {std::pair(Property::X, place.x), {Property::Y, place.y}, {Property::Rotation, turn}}) {
        if (std::abs(value - target.rest[property]) > 1e-9)
            addHeldValue(project, {moment.animation, target.id}, property, snapToDecimal(value));
    }
}

} // namespace

std::optional<Bend> bendIn(const Pose &pose, const Project &project, const Node &limb, std::optional<Vec2> joint)
{
    const NodePose &lower = pose.node(limb.name);
    const std::string &upper = partOf(project.nodes, limb.parent).name;
    const Matrix shape = shapeOf(pose.node(upper), pose.details(upper).skew);
    const Vec2 tip = shapeOf(lower, pose.details(limb.name).skew).map(limb.reach->tip);
    const double turn = std::remainder(lower.rotation - angleBetween(tip, joint.value_or(Vec2{lower.x, lower.y})), 360);
    if (std::abs(turn) < 1e-4)
        return std::nullopt;
    return (turn > 0) == (shape.a * shape.d > 0) ? Bend::Clockwise : Bend::CounterClockwise;
}

AddedReach addReach(Project &project, const Moment &moment)
{
    const Node picked = partOf(project.nodes, moment.node);
    const Scene scene = CompiledProject::draft(project, {}, moment.animation).scene();
    const Pose rest(scene);
    Pose shown(scene);
    if (moment.animation)
        shown.sample(partOf(project.animations, moment.animation).name, moment.time);

    const Node *above = boneAbove(project, picked);
    const bool isEnd = above && boneAbove(project, *above);
    const NodeId limbId = isEnd ? above->id : picked.id;
    const Reach reach{{}, isEnd ? restPosition(picked) : farEnd(project, picked), above ? 2 : 1};
    if (reach.tip == Vec2{})
        fail(Text::tr("“%1” has no art and no child, so it has no end to reach with.").arg(qString(picked.name)));
    if (partOf(project.nodes, limbId).reach)
        fail(Text::tr("“%1” reaches for a target already.").arg(qString(partOf(project.nodes, limbId).name)));
    const bool isLeg = standsOnGround(project, rest, picked);
    partOf(project.nodes, limbId).reach = reach;

    const NodeId holder = holderOfTargets(project, partOf(project.nodes, partOf(project.nodes, limbId).firstBone()));
    AddedReach added{addTarget(project, picked.name + " target", holder, worldOf(project, rest, holder),
                               worldOf(project, rest, limbId).map(reach.tip)),
                     {}};
    Node &limb = partOf(project.nodes, limbId);
    limb.reach->target = added.target;
    if (reach.bones == 2) {
        // Of a straight limb: a knee goes forward and an elbow back, for art that faces right.
        const Bend usual = isLeg ? Bend::Clockwise : Bend::CounterClockwise;
        limb.reach->bend = bendIn(shown, project, limb).value_or(bendIn(rest, project, limb).value_or(usual));
    }
    if (isEnd && isLeg && farEnd(project, picked) != Vec2{})
        setKeepsAngle(project, limbId, true);

    for (const Animation &animation : std::vector(project.animations)) {
        if (animation.id == moment.animation) {
            poseTarget(project, moment, rest, shown, partOf(project.nodes, limbId));
        } else if (movesLimb(project, animation, picked.id, holder)) {
            added.turnedOffIn.push_back(animation.name);
            for (const NodeId node : std::set{limbId, picked.id}) {
                if (partOf(project.nodes, node).reach)
                    addHeldValue(project, {animation.id, node}, Property::ReachWeight, 0.0);
            }
        }
    }
    return added;
}

const Node *endOfLimb(const Project &project, const Node &limb)
{
    for (const Node *child :
         limb.reach &&limb.reach->bones == 2 ? childrenOf(project, limb.id) : std::vector<const Node *>()) {
        if (const Vec2 off = restPosition(*child) - limb.reach->tip; std::hypot(off.x, off.y) < 1e-3)
            return child;
    }
    return nullptr;
}

const Node *limbEndingIn(const Project &project, const Node &node)
{
    const Node *parent = findById(project.nodes, node.parent);
    if (const Node *end = parent ? endOfLimb(project, *parent) : nullptr; end && end->id == node.id)
        return parent;
    return node.reach ? &node : nullptr;
}

const Node *limbOf(const Project &project, NodeId id)
{
    const Node *node = findById(project.nodes, id);
    if (const Node *limb = node ? limbEndingIn(project, *node) : nullptr)
        return limb;
    const auto found = std::ranges::find_if(project.nodes, [id](const Node &any) {
        return any.reach && (any.reach->target == id || any.firstBone() == id);
    });
    return found == project.nodes.end() ? nullptr : limbEndingIn(project, *found);
}

bool isTarget(const Project &project, NodeId id)
{
    return std::ranges::any_of(project.nodes,
                               [id](const Node &node) { return node.reach && node.reach->target == id; });
}

void setKeepsAngle(Project &project, NodeId limb, bool keeps)
{
    const Node *found = endOfLimb(project, partOf(project.nodes, limb));
    if (!found || found->reach.has_value() == keeps)
        return;
    const Node end = *found;
    if (!keeps) {
        removeReach(project, end.id);
        return;
    }
    const Pose rest(CompiledProject::withoutSwings(project).scene());
    const Vec2 tip = farEnd(project, end);
    const NodeId target = partOf(project.nodes, limb).reach->target;
    const NodeId aim = addTarget(project, end.name + " aim", target, worldOf(project, rest, target),
                                 rest.node(end.name).world.map(tip));
    partOf(project.nodes, end.id).reach = Reach{aim, tip, 1};
}

bool isTurnedByReach(const Project &project, const Pose &pose, NodeId id)
{
    return std::ranges::any_of(project.nodes, [&](const Node &node) {
        return node.reach && (node.id == id || node.firstBone() == id) && pose.details(node.name).reachWeight >= 1;
    });
}

std::vector<std::string> removeParts(Project &project, const std::vector<NodeId> &nodes)
{
    const std::set<NodeId> family = subtreesOf(project, nodes);
    std::set<NodeId> gone = family;
    const std::set<NodeId> withTargets = withOwnTargets(project, family);
    for (const NodeId target : outermostOf(project, {withTargets.begin(), withTargets.end()})) {
        // A target that has children of another kind does more than that.
        const std::set<NodeId> below = subtreeOf(project, target);
        if (std::ranges::all_of(below, [&](NodeId id) { return isTarget(project, id); }))
            gone.insert(below.begin(), below.end());
    }
    std::vector<std::string> freed;
    for (const Node &node : project.nodes) {
        if (node.reach && !gone.contains(node.id) && gone.contains(node.reach->target))
            freed.push_back(node.name);
    }
    for (const NodeId node : outermostOf(project, {gone.begin(), gone.end()}))
        removeNode(project, node);
    return freed;
}

void removeReach(Project &project, NodeId limb)
{
    setKeepsAngle(project, limb, false);
    Node &node = partOf(project.nodes, limb);
    const NodeId target = node.reach.value_or(Reach{}).target;
    dropReach(project, node);
    if (target && !isTarget(project, target) && !hasArt(findById(project.nodes, target))
        && childrenOf(project, target).empty())
        removeNode(project, target);
}

} // namespace fliptween::edit
