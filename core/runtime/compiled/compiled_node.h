#pragma once

#include "runtime/compiled/compiled_animation.h"
#include "runtime/compiled/frame_table.h"
#include "runtime/model/node.h"
#include "runtime/motion/path.h"

#include <fliptween/pose.h>

namespace fliptween {

struct CompiledShape {
    ShapeKind kind = ShapeKind::Ellipse;
    Color color;
    Vec2 size;
    /// From the top left.
    Vec2 pivot;
};

/// A node's `Chase`, with the indexes of its animations, or `noIndex`.
struct CompiledChase {
    FollowMethod method = {};
    std::size_t moving = noIndex;
    std::size_t arrived = noIndex;
    Facing faces = Facing::Either;
};

/// A node's `Reach`, with the indexes of nodes.
struct CompiledReach {
    /// The last bone, which has the tip.
    std::size_t node = noIndex;
    std::size_t target = noIndex;
    Vec2 tip;
    Bend bend = Bend::Clockwise;
    /// How many copies there are of the nearest node above both the chain and the target; 1 if there is none.
    std::size_t owners = 1;
};

struct CompiledSwing {
    Vec2 tip;
    Spring spring;
    /// Where its copies start in each animation's `swings`.
    std::size_t first = 0;
};

/// What a game needs of a `Node`. Members that have the same name there mean the same.
struct CompiledNode {
    std::size_t parent = noIndex;
    /// Its copies are the scene's `instanceCount` instances from this one on.
    std::size_t firstInstance = 0;
    std::size_t instanceCount = 1;
    PropertyValues rest;
    StretchRule stretchRule = StretchRule::Area;
    bool orient = false;
    std::optional<MotionPath> path;
    std::string ride;
    std::optional<CompiledShape> shape;
    CompiledChase chase;
    bool needsPoint = false;
    bool tintChildren = false;
    Blending blend = Blending::Normal;
    std::optional<CompiledSwing> swing;
    /// The reaching chains whose first bone it is, in the order in which they are solved.
    std::vector<CompiledReach> chains;
    /// Its place in the scene's `solvingOrder`.
    std::size_t solvingRank = 0;
};

/// One copy of one node. Parents come before their children.
struct NodeInstance {
    std::size_t node;
    /// An earlier instance, or `noIndex`.
    std::size_t parent;
    Vec2 offset;
    /// Seconds by which its motion trails the animation, with its parents' lags included.
    double lag;
};

/// One instance in a pose.
struct PosedInstance {
    NodePose pose;
    /// Null if it shows none.
    const CompiledFrame *frame = nullptr;
    /// These two include the effect of all its parents.
    double opacity = 1;
    bool shown = true;
    /// Along its node's path.
    double progress = 0;
};

/// Null if there is no such frame or point.
inline const NamedPoint *findPoint(const CompiledFrame *frame, const std::string &name)
{
    return frame && !name.empty() ? findByName(frame->points, name) : nullptr;
}

/// Where the point `name` lies from the pivot of `frame`. At the pivot if there is no such frame or point.
inline Vec2 riddenPoint(const CompiledFrame *frame, const std::string &name)
{
    const NamedPoint *point = findPoint(frame, name);
    return point ? point->position - frame->pivot : Vec2{};
}

/// Folds a node's path into its position and rotation.
inline void followPath(PropertyValues &values, const MotionPath &path, bool orient)
{
    using enum Property;
    const MotionPath::Sample onPath = path.at(finiteOrZero(values[Progress]));
    values[X] += onPath.position.x;
    values[Y] += onPath.position.y;
    values[Rotation] += orient ? onPath.angle : 0;
}

} // namespace fliptween
