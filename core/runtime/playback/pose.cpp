#include "runtime/compiled/placing.h"
#include "runtime/compiled/prefetch.h"
#include "runtime/motion/scanner.h"
#include "runtime/playback/pose_data.h"

#include <fliptween/error.h>
#include <numeric>
#include <ranges>
#include <tuple>

namespace fliptween {
namespace {

using detail::Access;
using detail::PoseData;
using detail::SceneData;

/// A crowd's poses outgrow the caches, and writing them would wait for memory.
constexpr std::size_t copiesAhead = 16;

void placeUnder(const PosedInstance &parent, PosedInstance &out)
{
    out.pose.world = worldUnder(parent.pose.world, out.pose.world);
    out.shown = out.shown && parent.shown;
    out.opacity *= parent.opacity;
}

/// Throws Error if there is no such node or copy.
std::size_t instanceOf(const SceneData &data, NodeIndex index, std::size_t copy)
{
    const CompiledNode &node = data.nodes[data.nodeNames.checked(index)];
    if (copy >= node.instanceCount)
        throw Error(inQuotes(data.nodeNames.names()[static_cast<std::size_t>(index)]) + " has no copy "
                    + std::to_string(copy));
    return node.firstInstance + copy;
}

/// Takes the pose that was last sampled again, or else the rest pose.
void takeAgain(Pose &pose)
{
    PoseData &data = Access::data(pose);
    if (data.sampled) {
        pose.sampleByIndex(data.sampled->first, data.sampled->second);
        return;
    }
    data.update(Access::data(data.scene),
                [](const CopyBlock &, std::span<PropertyValues>) { return PoseData::Animated(); });
}

} // namespace

void PoseData::wear(std::size_t skin, bool isOn)
{
    std::erase(skins, skin);
    if (isOn)
        skins.push_back(skin);
}

void PoseData::mirror()
{
    for (PosedInstance &instance : placed) {
        const Matrix &m = instance.pose.world;
        instance.pose.world = {0 - m.a, m.b, 0 - m.c, m.d, 0 - m.e, m.f}; // Negating would turn 0 into -0.
    }
}

void PoseData::setRigged(std::size_t first, std::span<const PropertyValues> values)
{
    const RigPlacer placer{Access::data(scene), placed, details};
    for (PropertyValues dressed : values) {
        const std::uint32_t frame = dressed.frame.number;
        for (const std::size_t skin : skins) {
            if (const auto found = placer.scene.skins[skin].find(frame); found != placer.scene.skins[skin].end())
                dressed.frame = found->second;
        }
        placer.set(first++, dressed);
    }
}

void PoseData::solveRig()
{
    const SceneData &data = Access::data(scene);
    const RigPlacer placer{data, placed, details};
    for (const std::size_t node : data.solvingOrder) {
        for (std::size_t copy = 0; copy < data.nodes[node].instanceCount; ++copy)
            placer.solve(data.nodes[node].firstInstance + copy);
    }
    const auto depth = [&](std::size_t i) { return std::tuple(details[i].drawOrder, data.instances[i].node, i); };
    if (!std::ranges::is_sorted(backToFront, {}, depth))
        std::ranges::sort(backToFront, {}, depth);
}

void PoseData::setEffects(std::size_t first, std::span<const PropertyValues> values)
{
    const SceneData &data = Access::data(scene);
    for (std::size_t i = 0; i < values.size(); ++i) {
        NodeDetails &own = details[first + i];
        own.greatestFlash = own.flash = finiteOrZero(values[i][Property::Flash]);
        own.greatestFlashColor = own.flashColor = clamped(values[i].color(Property::FlashColor));
        const std::size_t parent = data.instances[first + i].parent;
        if (parent == noIndex)
            continue;
        const NodeDetails &above = details[parent];
        if (above.greatestFlash > own.flash) {
            own.greatestFlash = above.greatestFlash;
            own.greatestFlashColor = above.greatestFlashColor;
        }
        const bool passesTint = data.nodes[data.instances[parent].node].tintChildren;
        own.inheritedTint =
            passesTint ? multiplied(above.inheritedTint, placed[parent].pose.tint) : above.inheritedTint;
    }
}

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
    m_data->spareBlock.resize(m_data->block.size() * (data.machines.empty() ? 1 : 2));
    m_data->placed.resize(data.instances.size());
    if (data.isRigged || data.hasEffects)
        m_data->details.resize(data.instances.size());
    if (data.isRigged) {
        m_data->backToFront.resize(data.instances.size());
        std::iota(m_data->backToFront.begin(), m_data->backToFront.end(), 0);
        m_data->skins.reserve(data.skins.size());
    }
    takeAgain(*this);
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
    m_data->sampled.emplace(animation, time);
    if (!playing.repeats())
        time = playing.localTime(time); // Lagging copies stop with the rest.
    const CompiledAnimation::Moment moment = playing.momentAt(time);
    const CompiledAnimation::NodeTracks *tracks = nullptr;
    m_data->update(data, [&](const CopyBlock &copies, std::span<PropertyValues> values) {
        tracks = playing.tracksOf(copies.node, tracks);
        if (tracks)
            playing.apply(*tracks, moment, copies.first, copies.lags, values);
        if (copies.firstSwing != noIndex) {
            playing.addSwings(copies.firstSwing, time, values);
            return PoseData::Animated{setOf({Property::Rotation}) | (tracks ? tracks->drives : PropertySet()), false};
        }
        return tracks ? PoseData::Animated{tracks->drives, !tracks->adds} : PoseData::Animated{{}, true};
    });
}

const NodePose &Pose::node(std::string_view name, std::size_t copy) const
{
    return nodeByIndex(scene().nodeIndex(name), copy);
}

const NodePose &Pose::nodeByIndex(NodeIndex index, std::size_t copy) const
{
    return m_data->placed[instanceOf(Access::data(m_data->scene), index, copy)].pose;
}

const NodeDetails &Pose::details(std::string_view name, std::size_t copy) const
{
    return detailsByIndex(scene().nodeIndex(name), copy);
}

const NodeDetails &Pose::detailsByIndex(NodeIndex index, std::size_t copy) const
{
    static constexpr NodeDetails plain;
    const std::size_t instance = instanceOf(Access::data(m_data->scene), index, copy);
    return m_data->details.empty() ? plain : m_data->details[instance];
}

void Pose::setSkin(std::string_view name, bool isOn)
{
    m_data->wear(Access::data(m_data->scene).skinNames.indexOf(name), isOn);
    takeAgain(*this);
}

void Pose::clearSkins()
{
    m_data->skins.clear();
    takeAgain(*this);
}

const Scene &Pose::scene() const
{
    return m_data->scene;
}

} // namespace fliptween
