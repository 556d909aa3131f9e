#pragma once

#include "runtime/crowd/property_columns.h"
#include "runtime/playback/mix.h"

namespace fliptween::detail {

/// Runs each lane's `MixStep`s, one node at a time. Lanes whose nth step is the same kind, of the same animation, take
/// it together, so that each curve is sampled for all of them at once.
class LaneMixer {
public:
    /// `scene` must outlive it.
    explicit LaneMixer(const SceneData &scene);

    /// Forgets all steps. Then give it the lanes' in turn, and `finish`.
    void start();
    /// `round` counts the lane's steps from 0.
    void add(std::size_t lane, std::size_t round, const MixStep &step)
    {
        Group &group = groupOf({round, step.kind, step.animation});
        const std::size_t i = group.size++;
        group.lanes[i] = static_cast<std::uint8_t>(lane);
        group.wins[i] = step.wins;
        group.times[i] = step.moment.time;
        group.localTimes[i] = step.moment.local;
        group.weights[i] = step.weight;
    }
    void finish();

    /// The instance's values in each lane. They last until the next call.
    PropertyColumns &mix(std::size_t instance);

private:
    struct Key {
        std::size_t round;
        MixStep::Kind kind;
        const CompiledAnimation *animation;

        bool operator==(const Key &) const = default;
    };

    /// Each of its lists has an entry for each of its `lanes`, which rise.
    struct Group {
        Key key;
        std::size_t size;
        std::array<std::uint8_t, crowdLanes> lanes;
        std::array<bool, crowdLanes> wins;
        Column times, localTimes, weights;

        /// Calls `work(entry, lane)` for each.
        template<class Work>
        void forEach(Work work) const;
    };

    Group &groupOf(const Key &key)
    {
        const auto animation = key.animation ? static_cast<std::size_t>(key.animation - m_scene.animations.data()) : 0;
        std::uint32_t &guess = m_guesses[(animation + 67 * key.round + 29 * std::size_t(key.kind)) % m_guesses.size()];
        if (guess >= m_groupCount || m_groups[guess].key != key)
            guess = findOrAdd(key);
        return m_groups[guess];
    }
    [[gnu::noinline]] std::uint32_t findOrAdd(const Key &key);

    void keep(const Group &group);
    void yield(const Group &group, const Channels &rest);
    void animate(const Group &group, std::size_t instance);
    /// Into `m_sampled`, by the group's entries. `isFirst` says that the property's channels there hold nothing yet.
    void sample(const CompiledTrack &track, const Group &group, std::span<const double> times, std::size_t copy,
                bool isFirst, const Channels &rest);
    /// `isDriven` says that a track gave the channel its values, and not a swing alone.
    void weigh(const Group &group, std::size_t channel, bool isDriven, double rest);
    void decide(const Group &group, Property property, bool isDriven, double rest);

    const SceneData &m_scene;
    /// For each node.
    std::vector<Channels> m_rests;
    /// Only the first `m_groupCount` are in use.
    std::vector<Group> m_groups;
    std::uint32_t m_groupCount = 0;
    /// By a hash of its key, the index that a group had when it was last looked for.
    std::array<std::uint32_t, 256> m_guesses{};
    /// The groups' indexes, by round.
    std::vector<std::uint32_t> m_order;
    bool m_keeps = false;

    PropertyColumns m_values, m_kept;
    std::array<Column, channelCount> m_sampled;
    /// For each property that cannot be weighted, the weight of the play that has won it so far.
    std::array<Column, propertyCount> m_heaviest;
};

} // namespace fliptween::detail
