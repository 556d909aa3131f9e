#include "runtime/compiled/prefetch.h"
#include "runtime/motion/scanner.h"
#include "runtime/playback/pose_data.h"

#include <fliptween/error.h>

namespace fliptween {
namespace {

using detail::Access;
using detail::PoseData;
using detail::SceneData;

/// With its stretch and flips.
Vec2 scaleOf(const CompiledNode &node, const PropertyValues &values)
{
    using enum Property;
    const double stretch = values[Stretch];
    const double squeeze = node.stretchRule == StretchRule::Area ? 1 / stretch : 2 - stretch;
    return {finiteOrZero(values[Scale] * values[ScaleX] * squeeze * (values.isOn(FlipX) ? -1 : 1)),
            finiteOrZero(values[Scale] * values[ScaleY] * stretch * (values.isOn(FlipY) ? -1 : 1))};
}

/// Sets what shows of a node, but for where it is and what its parents add.
void setLooks(PosedInstance &out, const SceneData &data, const CompiledNode &node, const PropertyValues &values,
              PropertySet changed)
{
    using enum Property;
    constexpr PropertySet scaling = setOf({Scale, ScaleX, ScaleY, Stretch, FlipX, FlipY});
    if ((changed & scaling).any()) {
        const Vec2 scale = scaleOf(node, values);
        out.pose.scaleX = scale.x;
        out.pose.scaleY = scale.y;
    }
    if ((changed & setOf({Tint})).any()) {
        const auto unit = [](double channel) { return clampFromZero(finiteOrZero(channel), 1); };
        const Color &tint = values.color(Tint);
        out.pose.tint = {unit(tint.red), unit(tint.green), unit(tint.blue)};
    }
    if ((changed & setOf({Property::Frame})).any()) {
        out.frame = data.frames->find(values.frame);
        out.pose.frame = out.frame ? std::string_view(out.frame->name) : std::string_view();
    }
    out.pose.opacity = finiteOrZero(values[Opacity]);
    out.pose.visible = out.shown = values.isOn(Visible);
    out.opacity = clampFromZero(out.pose.opacity, 1);
    out.progress = values[Progress];
}

/// A crowd's poses outgrow the caches, and writing them would wait for memory.
constexpr std::size_t copiesAhead = 16;

void placeUnder(const PosedInstance &parent, PosedInstance &out)
{
    const Matrix m = parent.pose.world * out.pose.world;
    out.pose.world = std::isfinite(m.a + m.b + m.c + m.d + m.e + m.f) ? m : Matrix{0, 0, 0, 0};
    out.shown = out.shown && parent.shown;
    out.opacity *= parent.opacity;
}

} // namespace

void PoseData::place(std::size_t first, std::span<PropertyValues> values, PropertySet varying)
{
    using enum Property;
    const SceneData &data = Access::data(scene);
    const auto instances = std::span(data.instances).subspan(first, values.size());
    const CompiledNode &node = data.nodes[instances.front().node];
    const std::optional<MotionPath> &path = node.path;
    const bool hasParent = node.parent != noIndex;

    vectorised::Block degrees;
    vectorised::Block cosines;
    vectorised::Block sines;
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (path)
            followPath(values[i], *path, node.orient);
        degrees[i] = finiteOrZero(values[i][Rotation] + 0.0); // The sum turns -0 into 0.
    }
    const auto used = [&](vectorised::Block &numbers) { return std::span(numbers).first(values.size()); };
    vectorised::unitVectors(used(degrees), used(cosines), used(sines));

    // Copies mostly differ in a few properties, and share the work on the others.
    PosedInstance looks;
    setLooks(looks, data, node, values.front(), ~PropertySet());
    const bool looksVary = (varying & ~setOf({X, Y, Rotation})).any();
    const bool placeVaries = path || (varying & setOf({X, Y})).any();
    const auto outs = std::span(placed).subspan(first);
    const auto locate = [&](std::size_t i, Vec2 position, Vec2 scale) {
        const Vec2 at{finiteOrZero(position.x), finiteOrZero(position.y)};
        const Vec2 across = Vec2{cosines[i], sines[i]} * scale.x;
        const Vec2 down = Vec2{-sines[i], cosines[i]} * scale.y;
        NodePose &pose = outs[i].pose;
        pose.x = at.x;
        pose.y = at.y;
        pose.rotation = degrees[i];
        pose.world = {across.x, across.y, down.x, down.y, at.x, at.y};
    };
    const auto forEachCopy = [&](auto finish) {
        for (std::size_t i = 0; i < values.size(); ++i) {
            if (i + copiesAhead < outs.size())
                prefetch(outs[i + copiesAhead]);
            outs[i] = looks;
            const PropertyValues &own = values[placeVaries ? i : 0];
            finish(i, Vec2{own[X], own[Y]});
        }
    };
    const Vec2 sharedScale{looks.pose.scaleX, looks.pose.scaleY};
    if (!looksVary && !hasParent) {
        forEachCopy([&](std::size_t i, Vec2 position) { locate(i, position + instances[i].offset, sharedScale); });
        return;
    }
    forEachCopy([&](std::size_t i, Vec2 position) {
        const bool differs = looksVary && i > 0;
        if (differs)
            setLooks(outs[i], data, node, values[i], varying);
        const PosedInstance *parent = hasParent ? &placed[instances[i].parent] : nullptr;
        locate(i, position + (instances[i].offset + riddenPoint(parent ? parent->frame : nullptr, node.ride)),
               differs ? Vec2{outs[i].pose.scaleX, outs[i].pose.scaleY} : sharedScale);
        if (parent)
            placeUnder(*parent, outs[i]);
    });
}

Pose::Pose(Scene scene) : m_data(std::make_unique<PoseData>())
{
    m_data->scene = std::move(scene);
    const SceneData &data = Access::data(m_data->scene);
    std::size_t mostCopies = 0;
    for (const CompiledNode &node : data.nodes)
        mostCopies = std::max(mostCopies, node.instanceCount);
    m_data->block.resize(std::min(mostCopies, vectorised::blockSize));
    m_data->spareBlock.resize(m_data->block.size());
    m_data->placed.resize(data.instances.size());
    m_data->update(
        data, [](std::size_t, std::span<const double>, std::span<PropertyValues>) { return PoseData::Animated(); });
}

Pose::Pose(Pose &&other) noexcept = default;
Pose &Pose::operator=(Pose &&other) noexcept = default;
Pose::~Pose() = default;

void Pose::sample(std::string_view animation, double time)
{
    sampleByIndex(scene().animationIndex(animation), time);
}

void Pose::sampleByIndex(AnimationIndex animation, double time)
{
    const SceneData &data = Access::data(m_data->scene);
    const CompiledAnimation &playing = data.animations[data.animationNames.checked(animation)];
    if (!std::isfinite(time))
        throw Error("a time must be a finite number");
    if (!playing.repeats())
        time = playing.localTime(time); // Lagging copies stop with the rest.
    const CompiledAnimation::Moment moment = playing.momentAt(time);
    const CompiledAnimation::NodeTracks *tracks = nullptr;
    m_data->update(data, [&](std::size_t node, std::span<const double> lags, std::span<PropertyValues> values) {
        tracks = playing.tracksOf(node, tracks);
        if (tracks)
            playing.apply(*tracks, moment, lags, values);
        return tracks ? PoseData::Animated{tracks->drives, !tracks->adds} : PoseData::Animated{{}, true};
    });
}

const NodePose &Pose::node(std::string_view name, std::size_t copy) const
{
    return nodeByIndex(scene().nodeIndex(name), copy);
}

const NodePose &Pose::nodeByIndex(NodeIndex index, std::size_t copy) const
{
    const SceneData &data = Access::data(m_data->scene);
    const CompiledNode &node = data.nodes[data.nodeNames.checked(index)];
    if (copy >= node.instanceCount)
        throw Error(inQuotes(data.nodeNames.names()[static_cast<std::size_t>(index)]) + " has no copy "
                    + std::to_string(copy));
    return m_data->placed[node.firstInstance + copy].pose;
}

const Scene &Pose::scene() const
{
    return m_data->scene;
}

} // namespace fliptween
