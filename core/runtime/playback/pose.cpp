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
/// With fewer nodes, setting up a block of them costs more than it saves.
constexpr std::size_t fewestNodesForBlock = 3;

/// `parent` is null for a root.
void placeUnder(const PosedInstance *parent, const Matrix &local, PosedInstance &out)
{
    if (!parent) {
        out.pose.world = local;
        return;
    }
    out.pose.world = worldUnder(parent->pose.world, local);
    out.shown = out.shown && parent->shown;
    out.opacity *= parent->opacity;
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
    data.update(Access::data(data.scene), [](const auto &...) { return PoseData::Animated(); });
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

[[gnu::flatten]] void PoseData::setNodes(std::size_t first, std::span<PropertyValues> values)
{
    using enum Property;
    const SceneData &data = Access::data(scene);
    const auto nodes = std::span(data.nodes).subspan(first, values.size());
    for (std::size_t i = 0; data.hasEffects && i < values.size(); ++i)
        setOwnEffects(nodes[i].firstInstance, values[i]);
    if (data.isRigged) {
        for (std::size_t i = 0; i < values.size(); ++i) {
            values[i].frame = skinnedFrame(values[i].frame, skins, data);
            RigPlacer{data, placed, details}.setOwn(nodes[i].firstInstance, values[i]);
        }
        return;
    }

    std::array<double, NodeBlock::mostNodes> degrees{};
    std::array<double, NodeBlock::mostNodes> cosines;
    std::array<double, NodeBlock::mostNodes> sines;
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (const auto &path = nodes[i].path)
            followPath(values[i], *path, nodes[i].orient);
        degrees[i] = finiteOrZero(values[i][Rotation] + 0.0); // The sum turns -0 into 0.
    }
    const std::size_t lanes = vectorised::inWholeLanes(values.size());
    vectorised::unitVectors({degrees.data(), lanes}, {cosines.data(), lanes}, {sines.data(), lanes});
    for (std::size_t i = 0; i < values.size(); ++i) {
        PosedInstance &out = placed[nodes[i].firstInstance];
        setLooks(out, data, nodes[i], values[i], ~PropertySet());
        out.pose.x = values[i][X];
        out.pose.y = values[i][Y];
        out.pose.rotation = degrees[i];
        out.pose.world = turnedAndScaled({cosines[i], sines[i]}, {out.pose.scaleX, out.pose.scaleY}, {});
    }
}

[[gnu::flatten]] void PoseData::placeNodes()
{
    const SceneData &data = Access::data(scene);
    if (data.isRigged) {
        for (std::size_t i = 0; i < placed.size(); ++i)
            RigPlacer{data, placed, details}.inherit(i);
        solveRig();
    } else {
        for (std::size_t i = 0; i < placed.size(); ++i) {
            const NodeInstance &instance = data.instances[i];
            const PosedInstance *parent = instance.parent == noIndex ? nullptr : &placed[instance.parent];
            const Vec2 shift =
                instance.offset + riddenPoint(parent ? parent->frame : nullptr, data.nodes[instance.node].ride);
            NodePose &pose = placed[i].pose;
            Matrix local = pose.world;
            local.e = pose.x = finiteOrZero(pose.x + shift.x);
            local.f = pose.y = finiteOrZero(pose.y + shift.y);
            placeUnder(parent, local, placed[i]);
        }
    }
    for (std::size_t i = 0; data.hasEffects && i < placed.size(); ++i)
        inheritEffects(i);
}

void PoseData::setCopies(std::size_t first, std::span<PropertyValues> values, PropertySet varying)
{
    const SceneData &data = Access::data(scene);
    if (!data.isRigged)
        placeCopies(first, values, varying);
    for (std::size_t i = 0; data.isRigged && i < values.size(); ++i) {
        PropertyValues own = values[i];
        own.frame = skinnedFrame(own.frame, skins, data);
        RigPlacer{data, placed, details}.set(first + i, own);
    }
    for (std::size_t i = 0; data.hasEffects && i < values.size(); ++i) {
        setOwnEffects(first + i, values[i]);
        inheritEffects(first + i);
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

void PoseData::setOwnEffects(std::size_t instance, const PropertyValues &values)
{
    NodeDetails &own = details[instance];
    own.greatestFlash = own.flash = finiteOrZero(values[Property::Flash]);
    own.greatestFlashColor = own.flashColor = clamped(values.color(Property::FlashColor));
}

void PoseData::inheritEffects(std::size_t instance)
{
    const SceneData &data = Access::data(scene);
    const std::size_t parent = data.instances[instance].parent;
    if (parent == noIndex)
        return;
    NodeDetails &own = details[instance];
    const NodeDetails &above = details[parent];
    if (above.greatestFlash > own.flash) {
        own.greatestFlash = above.greatestFlash;
        own.greatestFlashColor = above.greatestFlashColor;
    }
    const bool passesTint = data.nodes[data.instances[parent].node].tintChildren;
    own.inheritedTint = passesTint ? multiplied(above.inheritedTint, placed[parent].pose.tint) : above.inheritedTint;
}

void PoseData::placeCopies(std::size_t first, std::span<PropertyValues> values, PropertySet varying)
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
        NodePose &pose = outs[i].pose;
        pose.x = at.x;
        pose.y = at.y;
        pose.rotation = degrees[i];
        pose.world = turnedAndScaled({cosines[i], sines[i]}, scale, at);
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
            placeUnder(parent, outs[i].pose.world, outs[i]);
    });
}

Pose::Pose(Scene scene) : m_data(std::make_unique<PoseData>())
{
    m_data->scene = std::move(scene);
    const SceneData &data = Access::data(m_data->scene);
    std::size_t mostCopies = 0;
    for (const CompiledNode &node : data.nodes)
        mostCopies = std::max(mostCopies, node.instanceCount);
    // An eighth of the copies keeps this room to a quarter of what the pose takes.
    if (const std::size_t block = std::min(mostCopies / 8, vectorised::blockSize); block > NodeBlock::mostNodes)
        m_data->largeBlocks.resize(3 * (block - block % vectorised::mostLanes));
    m_data->isPosedByNodes = mostCopies == 1 && data.nodes.size() >= fewestNodesForBlock
                             && std::ranges::all_of(data.instances, [](const auto &one) { return one.lag == 0; });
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
    const auto ofCopies = [&](const CopyBlock &copies, std::span<PropertyValues> values, auto /*room*/) {
        tracks = playing.tracksOf(copies.node, tracks);
        // Swings and adding tracks build on the values that they find.
        const bool overwrites = copies.firstSwing == noIndex && !(tracks && tracks->adds);
        return PoseData::Animated{copies.apply(playing, tracks, moment, values), overwrites};
    };
    const auto ofNodes = [&](const NodeBlock &nodes, std::span<PropertyValues> values, auto /*room*/) {
        std::array<PropertySet, NodeBlock::mostNodes> drives;
        return PoseData::Animated{nodes.sample(data, playing, moment, values, drives)};
    };
    m_data->update(data, Overloaded{ofCopies, ofNodes});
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
