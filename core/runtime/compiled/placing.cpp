#include "runtime/compiled/placing.h"

#include "runtime/motion/angle.h"
#include "runtime/motion/two_bones.h"

#include <cmath>

namespace fliptween {

Matrix shapeOf(const NodePose &pose, double skew)
{
    const Vec2 lean = unitVector(skew);
    return {pose.scaleX, 0, -lean.y * pose.scaleY, lean.x * pose.scaleY, 0, 0};
}

void RigPlacer::set(std::size_t instance, PropertyValues values) const
{
    using enum Property;
    const NodeInstance &copy = scene.instances[instance];
    const CompiledNode &node = scene.nodes[copy.node];
    const PosedInstance *parent = copy.parent == noIndex ? nullptr : &placed[copy.parent];
    const NamedPoint *point = parent ? findPoint(parent->frame, node.ride) : nullptr;
    if (node.path)
        followPath(values, *node.path, node.orient);
    if (node.needsPoint && !point)
        values.isOn(Visible) = false;

    PosedInstance &out = placed[instance];
    setLooks(out, scene, node, values, ~PropertySet());
    const Vec2 shift = copy.offset + (point ? point->position - parent->frame->pivot : Vec2{});
    out.pose.x = finiteOrZero(values[X] + shift.x);
    out.pose.y = finiteOrZero(values[Y] + shift.y);
    out.pose.rotation = finiteOrZero(values[Rotation] + (point ? point->angle : 0));
    const double order = finiteOrZero(values[Order]);
    details[instance].order = details[instance].drawOrder = order;
    details[instance].skew = finiteOrZero(values[Skew]);
    details[instance].reachWeight = finiteOrZero(values[ReachWeight]);
    if (parent) {
        out.shown = out.shown && parent->shown;
        out.opacity *= parent->opacity;
        details[instance].drawOrder = finiteOrZero(order + details[copy.parent].drawOrder);
    }
}

void RigPlacer::solve(std::size_t instance) const
{
    const NodeInstance &copy = scene.instances[instance];
    const Matrix space = copy.parent == noIndex ? Matrix{} : placed[copy.parent].pose.world;
    for (const CompiledReach &chain : scene.nodes[copy.node].chains)
        reach(chain, instance, space);

    NodePose &pose = placed[instance].pose;
    const Vec2 unit = unitVector(pose.rotation);
    const Matrix turn{unit.x, unit.y, -unit.y, unit.x, pose.x, pose.y};
    pose.world = worldUnder(space, turn * shapeOf(pose, details[instance].skew));
}

void RigPlacer::reach(const CompiledReach &chain, std::size_t first, const Matrix &space) const
{
    const auto [last, target] = scene.instancesOf(chain, first);
    const double weight = clampFromZero(details[last].reachWeight, 1);
    const Matrix &aim = placed[target].pose.world;
    const std::optional<Vec2> goal = unmap(space, {aim.e, aim.f});
    if (!goal || weight == 0)
        return;

    NodePose &upper = placed[first].pose;
    NodePose &lower = placed[last].pose;
    const auto turnTo = [weight](NodePose &bone, double degrees) {
        bone.rotation += weight * std::remainder(degrees - bone.rotation, 360);
    };
    const Vec2 toGoal = *goal - Vec2{upper.x, upper.y};
    const Vec2 tip = shapeOf(lower, details[last].skew).map(chain.tip);
    if (first != last) {
        const TwoBones limb{shapeOf(upper, details[first].skew), {lower.x, lower.y}, tip};
        const TwoBones::Rotations solved =
            limb.reach(toGoal, chain.bend == Bend::Clockwise, {upper.rotation, lower.rotation});
        turnTo(upper, solved.upper);
        turnTo(lower, solved.lower);
    } else if (tip != Vec2{} && toGoal != Vec2{}) {
        turnTo(upper, angleBetween(tip, toGoal));
    }
}

} // namespace fliptween
