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

/// With its stretch and flips.
inline Vec2 scaleOf(const CompiledNode &node, const PropertyValues &values)
{
    using enum Property;
    const double stretch = values[Stretch];
    const double squeeze = node.stretchRule == StretchRule::Area ? 1 / stretch : 2 - stretch;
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
        const Vec2 scale = scaleOf(node, values);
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

/// A product that overflows gives a matrix under which nothing can be seen.
inline Matrix worldUnder(const Matrix &parent, const Matrix &local)
{
    const Matrix m = parent * local;
    return std::isfinite(m.a + m.b + m.c + m.d + m.e + m.f) ? m : Matrix{0, 0, 0, 0};
}

/// A node's skew and scale, which apply before its rotation.
Matrix shapeOf(const NodePose &pose, double skew);

/// Places the instances of a rigged scene one by one. First each is `set`, parents first. Then each is `solve`d, in the
/// scene's `solvingOrder`.
struct RigPlacer {
    const detail::SceneData &scene;
    /// Both have one for each instance.
    std::span<PosedInstance> placed;
    std::span<NodeDetails> details;

    /// Gives an instance all of its pose but `world`, as it is before any reach.
    void set(std::size_t instance, PropertyValues values) const;
    /// Turns the chains that start at the instance to their targets, and gives it its `world`.
    void solve(std::size_t instance) const;

private:
    void reach(const CompiledReach &chain, std::size_t first, const Matrix &space) const;
};

} // namespace fliptween
