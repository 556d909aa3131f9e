#include "runtime/editing/earlier_compilation.h"

#include <algorithm>
#include <set>

namespace fliptween {
namespace {

using Version = EarlierCompilation::Version;

/// `noIndex` if it is not there. In an unrelated project, the same number may name a part of another kind.
template<class Part>
std::size_t indexIn(const Version &version, std::vector<Part> Project::*list, Id<Part> id)
{
    const std::vector<Part> &parts = version.project.*list;
    const std::size_t index = version.indexes[id];
    return index < parts.size() && parts[index].id == id ? index : noIndex;
}

/// The part must be there.
template<class Part>
const Part &partIn(const Version &version, std::vector<Part> Project::*list, Id<Part> id)
{
    return (version.project.*list)[version.indexes[id]];
}

/// Whether nodes and their copies keep their indexes and lags.
bool hasSameInstances(const Project &was, const Project &now)
{
    return std::ranges::equal(was.nodes, now.nodes, [](const Node &a, const Node &b) {
        return a.id == b.id && a.parent == b.parent && a.copies == b.copies;
    });
}

/// A node, its parents, and the chains and targets that turn any of them, in the order of their instances.
std::vector<std::size_t> nodesThatPlace(const detail::SceneData &scene, std::size_t node)
{
    std::set<std::size_t> found;
    for (std::vector open{node}; !open.empty();) {
        const std::size_t next = open.back();
        open.pop_back();
        if (next == noIndex || !found.insert(next).second)
            continue;
        open.push_back(scene.nodes[next].parent);
        for (const CompiledReach &chain : scene.nodes[next].chains)
            open.insert(open.end(), {chain.node, chain.target});
    }
    std::vector nodes(found.begin(), found.end());
    std::ranges::sort(nodes, {}, [&](std::size_t index) { return scene.nodes[index].firstInstance; });
    return nodes;
}

/// Whether they differ only in their rest values, or in what places nothing. It lists what to ignore, so that a member
/// that is added to the model counts.
bool isJoinedSame(const Node &was, Node now)
{
    now.name = was.name;
    now.shape = was.shape;
    now.rest = was.rest;
    now.chase = was.chase;
    now.isLocked = was.isLocked;
    now.needsPoint = was.needsPoint;
    now.tintChildren = was.tintChildren;
    now.blend = was.blend;
    now.extras = was.extras;
    return now == was;
}

/// A frame places only what rides it.
PropertySet changedPlacement(const PropertyValues &was, const PropertyValues &now, bool hasRiders)
{
    using enum Property;
    PropertySet changed;
    for (const Property property : allProperties)
        changed[bitOf(property)] = was.get(property) != now.get(property);
    if (!hasRiders)
        changed.reset(bitOf(Property::Frame));
    return changed & ~setOf({Opacity, Tint, Visible, Order, Flash, FlashColor});
}

std::span<const std::size_t> trackIndexesOf(const CompiledAnimation &animation, std::size_t node)
{
    const CompiledAnimation::NodeTracks *own = animation.tracksOf(node);
    return own ? std::span(own->tracks) : std::span<const std::size_t>();
}

} // namespace

EarlierCompilation::EarlierCompilation(Version was, const Compilation &compiled, Version now)
    : m_was(was), m_compiled(compiled), m_now(now),
      m_hasSameFrames(std::ranges::equal(was.project.sheets, now.project.sheets, {}, &Sheet::frames, &Sheet::frames)),
      m_hasSameStage(was.project.stage.width == now.project.stage.width
                     && was.project.stage.height == now.project.stage.height),
      m_animations(now.project.animations.size())
{
    if (!m_hasSameStage)
        return;
    const std::vector<Animation> &earlier = was.project.animations;
    const bool keepsInstances = hasSameInstances(was.project, now.project);
    std::vector<bool> isKeptWhole(earlier.size());
    for (std::size_t a = 0; a < m_animations.size(); ++a) {
        const Animation &animation = now.project.animations[a];
        if (const std::size_t index = indexIn(was, &Project::animations, animation.id); index != noIndex) {
            m_animations[a] = {index, keepsInstances && playsSame(earlier[index], animation)};
            isKeptWhole[index] = m_animations[a].isSame;
        }
    }
    for (std::size_t a = 0; a < earlier.size(); ++a) {
        for (std::size_t t = 0; !isKeptWhole[a] && t < earlier[a].tracks.size(); ++t)
            m_tracks.emplace(earlier[a].tracks[t].id.number, std::pair(a, t));
    }
}

bool EarlierCompilation::playsSame(const Track &was, const Track &now) const
{
    if (was != now)
        return false;
    if (const auto *clip = std::get_if<ClipId>(&now.source))
        return partIn(m_was, &Project::clips, *clip) == partIn(m_now, &Project::clips, *clip);
    const auto *shared = std::get_if<CurveId>(&now.source);
    return !shared || partIn(m_was, &Project::curves, *shared).curve == partIn(m_now, &Project::curves, *shared).curve;
}

bool EarlierCompilation::playsSame(const Animation &was, const Animation &now) const
{
    return was.duration == now.duration && was.loop == now.loop && was.events == now.events
           && std::ranges::equal(was.tracks, now.tracks,
                                 [this](const Track &a, const Track &b) { return playsSame(a, b); });
}

std::shared_ptr<const FrameTable> EarlierCompilation::frames()
{
    return m_hasSameFrames ? m_compiled.scene->frames : nullptr;
}

std::shared_ptr<const detail::CompiledCurve> EarlierCompilation::curve(const SharedCurve &shared)
{
    const std::size_t index = indexIn(m_was, &Project::curves, shared.id);
    const bool isSame = m_hasSameStage && index != noIndex && m_was.project.curves[index].curve == shared.curve;
    return isSame ? m_compiled.scene->curves[index].compiled : nullptr;
}

std::optional<EarlierWork::Tracks> EarlierCompilation::tracks(std::size_t animation)
{
    const auto [index, isSame] = m_animations[animation];
    if (!isSame)
        return std::nullopt;
    return Tracks{&m_compiled.scene->animations[index], m_compiled.costs[index].ofTracks};
}

const CompiledTrack *EarlierCompilation::track(const Track &track, const CompiledAnimation &within, std::size_t copies)
{
    const auto found = m_tracks.find(track.id.number);
    if (found == m_tracks.end())
        return nullptr;
    const auto [a, t] = found->second;
    const CompiledAnimation &animation = m_compiled.scene->animations[a];
    const bool isSame = playsSame(m_was.project.animations[a].tracks[t], track)
                        && (!track.vary || animation.tracks[t].variation->readings.size() == copies)
                        && (!track.follow || (animation.duration == within.duration && animation.loop == within.loop));
    return isSame ? &animation.tracks[t] : nullptr;
}

EarlierCompilation::Movers EarlierCompilation::findMovers(const detail::SceneData &scene, std::size_t node) const
{
    const std::size_t earlier = indexIn(m_was, &Project::nodes, m_now.project.nodes[node].id);
    if (earlier == noIndex)
        return std::nullopt;
    const std::vector<std::size_t> was = nodesThatPlace(*m_compiled.scene, earlier);
    const std::vector<std::size_t> now = nodesThatPlace(scene, node);
    const bool hasRiders = std::ranges::any_of(now, [&](std::size_t i) { return !scene.nodes[i].ride.empty(); });
    if (was.size() != now.size() || (hasRiders && !m_hasSameFrames))
        return std::nullopt;
    std::vector<Mover> movers;
    for (std::size_t i = 0; i < now.size(); ++i) {
        const Node &before = m_was.project.nodes[was[i]];
        const Node &after = m_now.project.nodes[now[i]];
        if (!isJoinedSame(before, after))
            return std::nullopt;
        movers.push_back({was[i], now[i], changedPlacement(before.rest, after.rest, hasRiders)});
    }
    // A swing sees only the swings that were solved before it, and chains on one bone are solved in turn.
    std::ranges::sort(movers, {}, [&](const Mover &mover) { return scene.nodes[mover.now].solvingRank; });
    const auto earlierRank = [this](const Mover &mover) { return m_compiled.scene->nodes[mover.was].solvingRank; };
    return std::ranges::is_sorted(movers, {}, earlierRank) ? Movers(std::move(movers)) : std::nullopt;
}

bool EarlierCompilation::movesSame(const Mover &mover, std::size_t animation, const CompiledAnimation &compiled) const
{
    const EarlierAnimation &earlier = m_animations[animation];
    if (earlier.isSame && mover.changedAtRest.none())
        return true;
    const std::vector<Track> &was = m_was.project.animations[earlier.index].tracks;
    const std::vector<Track> &now = m_now.project.animations[animation].tracks;
    const std::span<const std::size_t> own = trackIndexesOf(compiled, mover.now);
    // A track that does not add hides the rest value.
    PropertySet showing = mover.changedAtRest;
    for (const std::size_t track : own) {
        if (!now[track].add)
            showing.reset(bitOf(now[track].property));
    }
    return showing.none()
           && std::ranges::equal(trackIndexesOf(m_compiled.scene->animations[earlier.index], mover.was), own,
                                 [&](std::size_t a, std::size_t b) { return playsSame(was[a], now[b]); });
}

std::optional<EarlierWork::Swings> EarlierCompilation::swings(const detail::SceneData &scene, std::size_t node,
                                                              std::size_t animation, const CompiledAnimation &compiled)
{
    const std::size_t index = m_animations[animation].index;
    const std::size_t earlierNode = indexIn(m_was, &Project::nodes, m_now.project.nodes[node].id);
    if (index == noIndex || earlierNode == noIndex)
        return std::nullopt;
    const CompiledAnimation &earlier = m_compiled.scene->animations[index];
    const CompiledNode &was = m_compiled.scene->nodes[earlierNode];
    if (!was.swing || earlier.duration != compiled.duration || earlier.loop != compiled.loop)
        return std::nullopt;
    const std::optional<std::size_t> cost = m_compiled.costs[index].ofSwings[was.swing->first];
    if (!cost)
        return std::nullopt;

    const auto [known, isNew] = m_movers.try_emplace(node);
    Movers &movers = known->second;
    if (isNew)
        movers = findMovers(scene, node);
    if (!movers || !std::ranges::all_of(*movers, [&](const Mover &one) { return movesSame(one, animation, compiled); }))
        return std::nullopt;
    return Swings{std::span(earlier.swings).subspan(was.swing->first, was.instanceCount), *cost};
}

} // namespace fliptween
