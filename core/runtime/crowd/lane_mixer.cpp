#include "runtime/crowd/lane_mixer.h"

#include <numeric>

namespace fliptween::detail {
namespace {

constexpr PropertySet unweighted = [] {
    unsigned long long bits = 0;
    for (const Property property : allProperties)
        bits |= (infoOf(property).mixing == Mixing::Heaviest ? 1ULL : 0ULL) << bitOf(property);
    return bits;
}();

template<class Visit>
void forEachIn(PropertySet properties, Visit visit)
{
    for (unsigned long long bits = properties.to_ullong(); bits != 0; bits &= bits - 1)
        visit(allProperties[static_cast<std::size_t>(std::countr_zero(bits))]);
}

template<class Visit>
void forEachChannelIn(PropertySet properties, Visit visit)
{
    forEachIn(properties, [&](Property property) {
        for (std::size_t channel = channelOf(property); channel < firstChannels[bitOf(property) + 1]; ++channel)
            visit(property, channel);
    });
}

/// `ClipTiming::entryAt` for each time, as the number of its frame's id.
void sampleClip(const ClipTiming &clip, std::span<const double> times, double duration, Column &frames)
{
    // Up to so many, comparing all lanes with each start is quicker than searching for each lane.
    constexpr std::size_t mostCompared = 32;
    const auto frameOf = [&clip](std::size_t entry) -> double { return clip.frames()[entry].frame.number; };
    Column seconds;
    forEachLane(times.size(), [&seconds, times, duration, clock = clip.clock()](std::size_t i) {
        seconds[i] = clock.inCycle(times[i], duration);
    });
    if (clip.order().size() > mostCompared) {
        for (std::size_t i = 0; i < times.size(); ++i)
            frames[i] = frameOf(clip.entryInCycle(seconds[i]));
        return;
    }
    forEachLane(times.size(), [&frames, first = frameOf(clip.order().front())](std::size_t i) { frames[i] = first; });
    for (std::size_t step = 1; step < clip.order().size(); ++step) {
        forEachLane(times.size(), [&, start = clip.starts()[step], frame = frameOf(clip.order()[step])](std::size_t i) {
            const double earlier = frames[i];
            frames[i] = start <= seconds[i] ? frame : earlier;
        });
    }
}

} // namespace

template<class Work>
void LaneMixer::Group::forEach(Work work) const
{
    if (lanes[size - 1] == size - 1) {
        forEachLane(size, [work](std::size_t i) { work(i, i); });
        return;
    }
    for (std::size_t i = 0; i < size; ++i)
        work(i, lanes[i]);
}

LaneMixer::LaneMixer(const SceneData &scene) : m_scene(scene)
{
    for (const CompiledNode &node : scene.nodes)
        m_rests.push_back(channelsOf(node.rest));
}

void LaneMixer::start()
{
    m_groupCount = 0;
    m_keeps = false;
}

std::uint32_t LaneMixer::findOrAdd(const Key &key)
{
    const auto used = std::span(m_groups).first(m_groupCount);
    if (const auto found = std::ranges::find(used, key, &Group::key); found != used.end())
        return static_cast<std::uint32_t>(found - used.begin());
    if (m_groupCount == m_groups.size())
        m_groups.emplace_back();
    m_groups[m_groupCount].key = key;
    m_groups[m_groupCount].size = 0;
    m_keeps = m_keeps || key.kind == MixStep::Kind::Keep;
    return m_groupCount++;
}

void LaneMixer::finish()
{
    m_order.resize(m_groupCount);
    std::iota(m_order.begin(), m_order.end(), 0);
    std::ranges::sort(m_order, {}, [this](std::uint32_t group) { return m_groups[group].key.round; });
}

PropertyColumns &LaneMixer::mix(std::size_t instance)
{
    const Channels &rest = m_rests[m_scene.instances[instance].node];
    m_values.reset(rest);
    if (m_keeps)
        m_kept.reset(rest);
    for (const std::uint32_t index : m_order) {
        const Group &group = m_groups[index];
        if (group.key.animation) {
            animate(group, instance);
        } else if (group.key.kind == MixStep::Kind::Keep) {
            keep(group);
        } else if (group.key.kind == MixStep::Kind::Yield) {
            yield(group, rest);
        } else {
            forEachIn(unweighted, [&](Property property) {
                Column &heaviest = m_heaviest[bitOf(property)];
                group.forEach([&](std::size_t i, std::size_t lane) { heaviest[lane] = group.weights[i]; });
            });
        }
    }
    return m_values;
}

void LaneMixer::keep(const Group &group)
{
    forEachChannelIn(~unweighted, [&](Property, std::size_t channel) {
        if (!m_values.hasChanged(channel))
            return;
        Column &kept = m_kept.change(channel);
        group.forEach([&kept, &own = m_values[channel]](std::size_t, std::size_t lane) { kept[lane] = own[lane]; });
    });
}

void LaneMixer::yield(const Group &group, const Channels &rest)
{
    forEachChannelIn(~unweighted, [&](Property, std::size_t channel) {
        if (!m_values.hasChanged(channel))
            return;
        group.forEach([&group, &own = m_values.change(channel), to = rest[channel]](std::size_t i, std::size_t lane) {
            own[lane] += group.weights[i] * (to - own[lane]);
        });
    });
}

void LaneMixer::animate(const Group &group, std::size_t instance)
{
    const CompiledAnimation &animation = *group.key.animation;
    const NodeInstance &own = m_scene.instances[instance];
    const CompiledNode &node = m_scene.nodes[own.node];
    const Channels &rest = m_rests[own.node];
    const std::size_t copy = instance - node.firstInstance;

    PropertySet driven;
    if (const auto *tracks = animation.tracksOf(own.node)) {
        Column lagged;
        for (std::size_t i = 0; own.lag != 0 && i < group.size; ++i)
            lagged[i] = animation.localTime(group.times[i] - own.lag);
        const std::span<const double> times((own.lag != 0 ? lagged : group.localTimes).data(), group.size);
        for (const std::size_t index : tracks->tracks) {
            const CompiledTrack &track = animation.tracks[index];
            sample(track, group, times, copy, !driven[bitOf(track.property)], rest);
            driven.set(bitOf(track.property));
        }
    }
    PropertySet changed = driven;
    if (node.swing) {
        const CopySwing &swing = animation.swings[node.swing->first + copy];
        const std::size_t channel = channelOf(Property::Rotation);
        for (std::size_t i = 0; i < group.size; ++i) {
            m_sampled[channel][i] = (driven[bitOf(Property::Rotation)] ? m_sampled[channel][i] : rest[channel])
                                    + swing.angles->at(animation.localTime(group.times[i] - swing.lag));
        }
        changed.set(bitOf(Property::Rotation));
    }

    const bool replaces = group.key.kind == MixStep::Kind::Replace;
    forEachChannelIn(replaces ? changed : changed & ~unweighted, [&](Property property, std::size_t channel) {
        weigh(group, channel, driven[bitOf(property)], rest[channel]);
    });
    if (!replaces) {
        forEachIn(group.key.kind == MixStep::Kind::Blend ? unweighted : driven & unweighted, [&](Property property) {
            decide(group, property, driven[bitOf(property)], rest[channelOf(property)]);
        });
    }
}

void LaneMixer::sample(const CompiledTrack &track, const Group &group, std::span<const double> times, std::size_t copy,
                       bool isFirst, const Channels &rest)
{
    const std::size_t channel = channelOf(track.property);
    Column &out = m_sampled[channel];
    const double duration = group.key.animation->duration;
    const Reading *reading = track.variation ? &track.variation->readings[copy] : nullptr;
    if (track.add && isFirst)
        std::ranges::fill(std::span(out).first(times.size()), rest[channel]);

    if (const auto *signal = std::get_if<Signal>(&track.source); signal && track.slot.kind == ValueKind::Number) {
        Column added;
        const auto numbers = std::span(track.add ? added : out).first(times.size());
        if (reading)
            signal->sample(times, *reading, numbers);
        else
            signal->sample(times, numbers);
        if (track.add)
            forEachLane(times.size(), [&](std::size_t i) { out[i] += added[i]; });
    } else if (const auto *clip = std::get_if<ClipTiming>(&track.source); clip && !reading) {
        sampleClip(*clip, times, duration, out);
    } else {
        PropertyValues values;
        Channels channels{};
        for (std::size_t i = 0; i < times.size(); ++i) {
            if (track.add && track.slot.kind == ValueKind::Number)
                values[track.property] = out[i];
            track.apply(times[i], duration, values, copy);
            copyChannels(values, track.property, channels);
            for (std::size_t each = channel; each < channel + channelCountOf(track.property); ++each)
                m_sampled[each][i] = channels[each];
        }
    }
}

void LaneMixer::weigh(const Group &group, std::size_t channel, bool isDriven, double rest)
{
    Column &sum = m_values.change(channel);
    const Column &sampled = m_sampled[channel];
    if (group.key.kind == MixStep::Kind::Replace) {
        group.forEach([&](std::size_t i, std::size_t lane) { sum[lane] = sampled[i]; });
    } else if (group.key.kind == MixStep::Kind::Cover && isDriven) {
        const Column &kept = m_kept[channel];
        group.forEach(
            [&](std::size_t i, std::size_t lane) { sum[lane] += group.weights[i] * (sampled[i] - kept[lane]); });
    } else {
        group.forEach(
            [&, rest](std::size_t i, std::size_t lane) { sum[lane] += group.weights[i] * (sampled[i] - rest); });
    }
}

void LaneMixer::decide(const Group &group, Property property, bool isDriven, double rest)
{
    const std::size_t channel = channelOf(property);
    if (!isDriven && !m_values.hasChanged(channel))
        return;
    Column &own = m_values.change(channel);
    Column &heaviest = m_heaviest[bitOf(property)];
    for (std::size_t i = 0; i < group.size; ++i) {
        const std::size_t lane = group.lanes[i];
        bool wins = group.wins[i];
        if (group.key.kind == MixStep::Kind::Layer) {
            wins = outweighs(group.weights[i], heaviest[lane]);
            heaviest[lane] = wins ? group.weights[i] : heaviest[lane];
        }
        if (wins)
            own[lane] = isDriven ? m_sampled[channel][i] : rest;
    }
}

} // namespace fliptween::detail
