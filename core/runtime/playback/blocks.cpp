#include "runtime/playback/blocks.h"

#include "runtime/vector/kernels.h"

namespace fliptween {
namespace {

/// Applies tracks of many nodes at one time, in the order in which they are added. It solves their keyed curves and
/// their sine waves together, a curve to a lane. One alone would mostly wait for its own long chain of arithmetic.
class TrackBatch {
public:
    TrackBatch(double time, double duration) : m_time(time), m_duration(duration) {}

    void add(const CompiledTrack &track, PropertyValues &values)
    {
        const auto *signal = track.variation ? nullptr : std::get_if<Signal>(&track.source);
        Entry &entry = m_entries[m_count] = {&track, signal, &values, nullptr, 0};
        if (signal && signal->isKeyed()) {
            const KeySpline::Place place = signal->placeOf(m_time);
            m_segments[m_keyedCount] = place.segment;
            m_keyed[m_keyedCount++] = place.time;
            entry.added = place.added;
        } else if (const Wave *sine = signal ? signal->sine() : nullptr) {
            m_sines[m_sineCount++] = sine->sineDegrees(splitCycles(signal->curveTime(m_time), sine->period).remainder);
            entry.sine = sine;
        } else {
            entry.signal = nullptr;
        }
        if (++m_count == room)
            flush();
    }

    void flush()
    {
        solve();
        const double *keyed = m_keyed.data();
        const double *cosine = m_sines.data();
        for (const auto &[track, signal, values, sine, added] : std::span(m_entries).first(m_count)) {
            if (!signal) {
                track->apply(m_time, m_duration, *values, 0);
            } else if (sine) {
                const double share = Wave::sineShare(*cosine++);
                const bool isPlain = std::holds_alternative<ease::Linear>(sine->ease);
                track->applyNumber(signal->read(isPlain ? share : applyEase(sine->ease, share)), *values);
            } else {
                const double number = *keyed++;
                track->applyNumber(std::isnan(number) ? signal->at(m_time) : signal->read(added + number), *values);
            }
        }
        m_count = m_keyedCount = m_sineCount = 0;
    }

private:
    struct Entry {
        const CompiledTrack *track;
        /// Null if the track is not solved in a lane.
        const Signal *signal;
        PropertyValues *values;
        /// Null for a keyed curve, which has `added` instead.
        const Wave *sine;
        double added;
    };

    void solve()
    {
        for (; m_keyedCount % vectorised::mostLanes != 0; ++m_keyedCount) {
            m_segments[m_keyedCount] = m_segments[0];
            m_keyed[m_keyedCount] = m_keyed[0];
        }
        if (m_keyedCount > 0)
            vectorised::sampleEach(std::span(m_segments).first(m_keyedCount), std::span(m_keyed).first(m_keyedCount));
        for (; m_sineCount % vectorised::mostLanes != 0; ++m_sineCount)
            m_sines[m_sineCount] = 0;
        if (const auto lanes = std::span(m_sines).first(m_sineCount); !lanes.empty()) {
            std::array<double, room> unused;
            vectorised::unitVectors(lanes, lanes, std::span(unused).first(lanes.size()));
        }
    }

    static constexpr std::size_t room = 64;
    double m_time;
    double m_duration;
    std::size_t m_count = 0;
    std::size_t m_keyedCount = 0;
    std::size_t m_sineCount = 0;
    std::array<Entry, room> m_entries;
    std::array<const SegmentTable::Segment *, room> m_segments;
    /// Times in the keyed curves, and then their values. Degrees of the waves, and then their cosines.
    std::array<double, room> m_keyed, m_sines;
};

} // namespace

PropertySet CopyBlock::sample(const detail::SceneData & /*scene*/, const CompiledAnimation &animation,
                              CompiledAnimation::Moment moment, std::span<PropertyValues> values,
                              std::span<PropertySet, mostNodes> drives) const
{
    const auto *tracks = animation.tracksOf(node);
    drives[0] = tracks ? tracks->drives : PropertySet();
    return apply(animation, tracks, moment, values);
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
