#pragma once

#include "runtime/compiled/scene_data.h"
#include "runtime/motion/basics.h"

#include <span>

namespace fliptween {

// From a node's property values to its pose.

/// With each channel from 0 to 1.
inline Color clamped(const Color &color)
{
    const auto unit = [](double channel) { return clampFromZero(finiteOrZero(channel), 1); };
    return {unit(color.red), unit(color.green), unit(color.blue)};
}

inline Color multiplied(const Color &a, const Color &b)
{
    return {a.red * b.red, a.green * b.green, a.blue * b.blue};
}

/// With its stretch and flips. `Values` reads as `PropertyValues` does.
template<class Values>
Vec2 scaleOf(StretchRule rule, const Values &values)
{
    using enum Property;
    const double stretch = values[Stretch];
    const double squeeze = rule == StretchRule::Area ? 1 / stretch : 2 - stretch;
    return {finiteOrZero(values[Scale] * values[ScaleX] * squeeze * (values.isOn(FlipX) ? -1 : 1)),
            finiteOrZero(values[Scale] * values[ScaleY] * stretch * (values.isOn(FlipY) ? -1 : 1))};
}

/// Sets what shows of a node, but for where it is and what its parents add. Only the properties in `changed` may differ
/// from those that `out` was last given.
inline void setLooks(PosedInstance &out, const detail::SceneData &data, const CompiledNode &node,
                     const PropertyValues &values, PropertySet changed)
{
    using enum Property;
    constexpr PropertySet scaling = setOf({Scale, ScaleX, ScaleY, Stretch, FlipX, FlipY});
    if ((changed & scaling).any()) {
        const Vec2 scale = scaleOf(node.stretchRule, values);
        out.pose.scaleX = scale.x;
        out.pose.scaleY = scale.y;
    }
    if ((changed & setOf({Tint})).any())
        out.pose.tint = clamped(values.color(Tint));
    if ((changed & setOf({Property::Frame})).any()) {
        out.frame = data.frames->find(values.frame);
        out.pose.frame = out.frame ? std::string_view(out.frame->name) : std::string_view();
    }
    out.pose.opacity = finiteOrZero(values[Opacity]);
    out.pose.visible = out.shown = values.isOn(Visible);
    out.opacity = clampFromZero(out.pose.opacity, 1);
    out.progress = values[Progress];
}

/// A node's map in its parent, if it has no skew. `turn` is its rotation's unit vector.
inline Matrix turnedAndScaled(Vec2 turn, Vec2 scale, Vec2 position)
{
    return {turn.x * scale.x, turn.y * scale.x, -turn.y * scale.y, turn.x * scale.y, position.x, position.y};
}

/// Whether art is drawn under this map. Offsets and sizes are at most `limits::magnitude`, so whatever it places stays
/// finite. Nothing that it rejects could be seen.
inline bool isModerate(const Matrix &m)
{
    return std::abs(m.a) + std::abs(m.b) + std::abs(m.c) + std::abs(m.d) + std::abs(m.e) + std::abs(m.f) < 1e100;
}

/// A product that overflows gives a matrix under which nothing can be seen.
inline Matrix worldUnder(const Matrix &parent, const Matrix &local)
{
    const Matrix m = parent * local;
    return std::abs(m.a + m.b + m.c + m.d + m.e + m.f) < std::numeric_limits<double>::infinity() ? m
                                                                                                 : Matrix{0, 0, 0, 0};
}

/// A node's skew and scale, which apply before its rotation. `lean` is its skew's unit vector.
inline Matrix leanedAndScaled(Vec2 lean, Vec2 scale)
{
    return {scale.x, 0, -lean.y * scale.y, lean.x * scale.y, 0, 0};
}
Matrix shapeOf(const NodePose &pose, double skew);

/// The frame that stands in for `frame` under these skins, of which the later wins.
FrameId skinnedFrame(FrameId frame, std::span<const std::size_t> skins, const detail::SceneData &scene);

struct Bone {
    NodePose &pose;
    double skew;
};

/// Turns a chain towards `target`. `space` takes the coordinates of the first bone's parent to those of `target`.
/// A chain of one bone has the same pose as its first and its last.
void reach(const CompiledReach &chain, double reachWeight, const Matrix &space, Vec2 target, Bone first, Bone last);

/// Places the instances of a rigged scene one by one. First each is `set`, parents first. Then each is `solve`d, in the
/// scene's `solvingOrder`.
struct RigPlacer {
    const detail::SceneData &scene;
    /// Both have one for each instance.
    std::span<PosedInstance> placed;
    std::span<NodeDetails> details;

    /// Gives an instance all of its pose but `world`, as it is before any reach.
    void set(std::size_t instance, PropertyValues values) const
    {
        setOwn(instance, values);
        inherit(instance);
    }
    /// The two halves of `set`. Only the second must come after its parent's.
    void setOwn(std::size_t instance, PropertyValues &values) const;
    void inherit(std::size_t instance) const;
    /// Turns the chains that start at the instance to their targets, and gives it its `world`.
    void solve(std::size_t instance) const;
};

} // namespace fliptween
