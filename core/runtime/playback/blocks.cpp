#include "runtime/playback/blocks.h"

#include "runtime/vector/kernels.h"

namespace fliptween {
namespace {

/// Applies tracks of many nodes at one time, in the order in which they are added. It solves their keyed curves
/// together, a curve to a lane.
class TrackBatch {
public:
    TrackBatch(double time, double duration) : m_time(time), m_duration(duration) {}

    void add(const CompiledTrack &track, PropertyValues &values)
    {
        const auto *signal = track.variation ? nullptr : std::get_if<Signal>(&track.source);
        if (!signal || !signal->isKeyed()) {
            if (waitsFor(track.property, values))
                flush();
            track.apply(m_time, m_duration, values, 0);
            return;
        }
        const KeySpline::Place place = signal->placeOf(m_time);
        m_segments[m_count] = place.segment;
        m_numbers[m_count] = place.time;
        m_entries[m_count] = {&track, signal, &values, place.added};
        if (++m_count == room)
            flush();
    }

    void flush()
    {
        std::size_t lanes = m_count;
        for (; lanes % vectorised::mostLanes != 0; ++lanes) {
            m_segments[lanes] = m_segments[0];
            m_numbers[lanes] = m_numbers[0];
        }
        vectorised::sampleEach(std::span(m_segments).first(lanes), std::span(m_numbers).first(lanes));
        for (std::size_t i = 0; i < m_count; ++i) {
            const auto &[track, signal, values, added] = m_entries[i];
            const double number = m_numbers[i];
            track->applyNumber(std::isnan(number) ? signal->at(m_time) : signal->read(added + number), *values);
        }
        m_count = 0;
    }

private:
    struct Entry {
        const CompiledTrack *track;
        const Signal *signal;
        PropertyValues *values;
        double added;
    };

    /// Whether an earlier track of that property of that node is still to be applied.
    bool waitsFor(Property property, const PropertyValues &values) const
    {
        for (std::size_t i = m_count; i > 0 && m_entries[i - 1].values == &values; --i) {
            if (m_entries[i - 1].track->property == property)
                return true;
        }
        return false;
    }

    static constexpr std::size_t room = 64;
    double m_time;
    double m_duration;
    std::size_t m_count = 0;
    std::array<Entry, room> m_entries;
    std::array<const SegmentTable::Segment *, room> m_segments;
    /// Times in the curves, and then their values.
    std::array<double, room> m_numbers;
};

} // namespace

PropertySet CopyBlock::sample(const detail::SceneData & /*scene*/, const CompiledAnimation &animation,
                              CompiledAnimation::Moment moment, std::span<PropertyValues> values,
                              std::span<PropertySet, mostNodes> drives) const
{
    const auto *tracks = animation.tracksOf(node);
    drives[0] = tracks ? tracks->drives : PropertySet();
    if (tracks)
        animation.apply(*tracks, moment, first, lags, values);
    if (firstSwing == noIndex)
        return drives[0];
    animation.addSwings(firstSwing, moment.time, values);
    return drives[0] | setOf({Property::Rotation});
}

PropertySet NodeBlock::sample(const detail::SceneData &scene, const CompiledAnimation &animation,
                              CompiledAnimation::Moment moment, std::span<PropertyValues> values,
                              std::span<PropertySet, mostNodes> drives) const
{
    std::ranges::fill(drives, PropertySet());
    PropertySet changed;
    TrackBatch batch(moment.local, animation.duration);
    const auto &byNode = animation.byNode;
    auto node =
        first == 0 ? byNode.begin() : std::ranges::lower_bound(byNode, first, {}, &CompiledAnimation::NodeTracks::node);
    for (; node != byNode.end() && node->node - first < values.size(); ++node) {
        changed |= drives[node->node - first] = node->drives;
        for (const std::size_t track : node->tracks)
            batch.add(animation.tracks[track], values[node->node - first]);
    }
    batch.flush();
    for (std::size_t i = 0; scene.swingCount > 0 && i < values.size(); ++i) {
        if (const auto &swing = scene.nodes[first + i].swing) {
            animation.addSwings(swing->first, moment.time, values.subspan(i, 1));
            changed.set(bitOf(Property::Rotation));
        }
    }
    return changed;
}

} // namespace fliptween
