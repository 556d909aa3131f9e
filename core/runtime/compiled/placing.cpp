#include "runtime/compiled/placing.h"

#include "runtime/motion/angle.h"
#include "runtime/motion/two_bones.h"

#include <cmath>

namespace fliptween {

Matrix shapeOf(const NodePose &pose, double skew)
{
    return leanedAndScaled(unitVector(skew), {pose.scaleX, pose.scaleY});
}

FrameId skinnedFrame(FrameId frame, std::span<const std::size_t> skins, const detail::SceneData &scene)
{
    FrameId shown = frame;
    for (const std::size_t skin : skins) {
        if (const auto found = scene.skins[skin].find(frame.number); found != scene.skins[skin].end())
            shown = found->second;
    }
    return shown;
}

void RigPlacer::setOwn(std::size_t instance, PropertyValues &values) const
{
    using enum Property;
    const CompiledNode &node = scene.nodes[scene.instances[instance].node];
    if (node.path)
        followPath(values, *node.path, node.orient);
    PosedInstance &out = placed[instance];
    setLooks(out, scene, node, values, ~PropertySet());
    out.pose.x = values[X];
    out.pose.y = values[Y];
    out.pose.rotation = values[Rotation];
    details[instance].order = details[instance].drawOrder = finiteOrZero(values[Order]);
    details[instance].skew = finiteOrZero(values[Skew]);
    details[instance].reachWeight = finiteOrZero(values[ReachWeight]);
}

void RigPlacer::inherit(std::size_t instance) const
{
    const NodeInstance &copy = scene.instances[instance];
    const CompiledNode &node = scene.nodes[copy.node];
    const PosedInstance *parent = copy.parent == noIndex ? nullptr : &placed[copy.parent];
    const NamedPoint *point = parent ? findPoint(parent->frame, node.ride) : nullptr;
    PosedInstance &out = placed[instance];
    if (node.needsPoint && !point)
        out.pose.visible = out.shown = false;
    const Vec2 shift = copy.offset + (point ? point->position - parent->frame->pivot : Vec2{});
    out.pose.x = finiteOrZero(out.pose.x + shift.x);
    out.pose.y = finiteOrZero(out.pose.y + shift.y);
    out.pose.rotation = finiteOrZero(out.pose.rotation + (point ? point->angle : 0));
    if (parent) {
        out.shown = out.shown && parent->shown;
        out.opacity *= parent->opacity;
        details[instance].drawOrder = finiteOrZero(details[instance].order + details[copy.parent].drawOrder);
    }
}

void RigPlacer::solve(std::size_t instance) const
{
    const NodeInstance &copy = scene.instances[instance];
    const Matrix space = copy.parent == noIndex ? Matrix{} : placed[copy.parent].pose.world;
    NodePose &pose = placed[instance].pose;
    for (const CompiledReach &chain : scene.nodes[copy.node].chains) {
        const auto [last, target] = scene.instancesOf(chain, instance);
        const Matrix &aim = placed[target].pose.world;
        reach(chain, details[last].reachWeight, space, {aim.e, aim.f}, {pose, details[instance].skew},
              {placed[last].pose, details[last].skew});
    }
    const Vec2 unit = unitVector(pose.rotation);
    const Matrix turn{unit.x, unit.y, -unit.y, unit.x, pose.x, pose.y};
    pose.world = worldUnder(space, turn * shapeOf(pose, details[instance].skew));
}

void reach(const CompiledReach &chain, double reachWeight, const Matrix &space, Vec2 target, Bone first, Bone last)
{
    const double weight = clampFromZero(reachWeight, 1);
    const std::optional<Vec2> goal = unmap(space, target);
    if (!goal || weight == 0)
        return;

    NodePose &upper = first.pose;
    NodePose &lower = last.pose;
    const auto turnTo = [weight](NodePose &bone, double degrees) {
        bone.rotation += weight * std::remainder(degrees - bone.rotation, 360);
    };
    const Vec2 toGoal = *goal - Vec2{upper.x, upper.y};
    const Vec2 tip = shapeOf(lower, last.skew).map(chain.tip);
    if (&upper != &lower) {
        const TwoBones limb{shapeOf(upper, first.skew), {lower.x, lower.y}, tip};
        const TwoBones::Rotations solved =
            limb.reach(toGoal, chain.bend == Bend::Clockwise, {upper.rotation, lower.rotation});
        turnTo(upper, solved.upper);
        turnTo(lower, solved.lower);
    } else if (tip != Vec2{} && toGoal != Vec2{}) {
        turnTo(upper, angleBetween(tip, toGoal));
    }
}

} // namespace fliptween
