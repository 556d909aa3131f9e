#include "runtime/playback/mix.h"

#include <functional>

namespace fliptween {
namespace {

/// Calls `visit` with each property as a compile-time constant, so that its row of the table costs nothing to read.
template<class Visit>
void forEachProperty(Visit visit)
{
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        (visit(std::integral_constant<Property, allProperties[Index]>()), ...);
    }(std::make_index_sequence<propertyCount>());
}

/// Adds `weight` times the difference between `values` and `from`. Of the properties that cannot be weighted, it takes
/// those in `wins` from `values`.
void mixIn(PropertyValues &sum, const PropertyValues &values, const PropertyValues &from, double weight,
           PropertySet wins)
{
    forEachProperty([&]<Property Mixed>(std::integral_constant<Property, Mixed>) {
        if constexpr (infoOf(Mixed).mixing == Mixing::Heaviest) {
            if (wins[bitOf(Mixed)])
                sum.set(Mixed, values.get(Mixed));
        } else if constexpr (kindOf(Mixed) == ValueKind::Color) {
            for (const auto channel : {&Color::red, &Color::green, &Color::blue})
                sum.color(Mixed).*channel += weight * (values.color(Mixed).*channel - from.color(Mixed).*channel);
        } else {
            sum[Mixed] += weight * (values[Mixed] - from[Mixed]);
        }
    });
}

/// `rest`, but for the properties in `driven`, which are as in `below`.
PropertyValues overlaid(PropertyValues rest, const PropertyValues &below, PropertySet driven)
{
    forEachProperty([&]<Property Mixed>(std::integral_constant<Property, Mixed>) {
        if (driven[bitOf(Mixed)])
            rest.set(Mixed, below.get(Mixed));
    });
    return rest;
}

/// For each property that cannot be weighted, the weight of the play that has won it so far.
using Winners = std::array<double, propertyCount>;

/// Of the properties in `contested`, those that a layer of this weight takes.
PropertySet contest(Winners &heaviest, double weight, PropertySet contested)
{
    PropertySet wins;
    forEachProperty([&]<Property Mixed>(std::integral_constant<Property, Mixed>) {
        if constexpr (infoOf(Mixed).mixing == Mixing::Heaviest) {
            constexpr std::size_t i = bitOf(Mixed);
            wins[i] = contested[i] && outweighs(weight, heaviest[i]);
            heaviest[i] = wins[i] ? weight : heaviest[i];
        }
    });
    return wins;
}

/// Runs steps on one block.
template<class Block>
class BlockMixer {
public:
    BlockMixer(const detail::SceneData &scene, const Block &block, std::span<PropertyValues> values,
               std::span<PropertyValues> room)
        : m_scene(scene), m_block(block), m_values(values), m_sampled(room.first(values.size())),
          m_kept(room.subspan(values.size(), values.size()))
    {}

    void run(const MixStep &step)
    {
        using enum MixStep::Kind;
        switch (step.kind) {
        case Replace: sample(step, m_values); break;
        case Keep: std::ranges::copy(m_values, m_kept.begin()); break;
        case Yield:
            for (std::size_t i = 0; i < m_values.size(); ++i)
                mixIn(m_values[i], restOf(i), PropertyValues(m_values[i]), step.weight, {});
            break;
        case StartLayers:
            for (Winners &winners : m_winners)
                winners.fill(step.weight);
            break;
        case Add:
        case Cover:
        case Blend:
        case Layer: weigh(step); break;
        }
    }

    PropertySet driven;

private:
    const PropertyValues &restOf(std::size_t i) const { return m_scene.nodes[m_block.nodeOf(i)].rest; }

    void sample(const MixStep &step, std::span<PropertyValues> values)
    {
        driven |= m_block.sample(m_scene, *step.animation, step.moment, values, m_drives);
    }

    void weigh(const MixStep &step)
    {
        using enum MixStep::Kind;
        for (std::size_t i = 0; i < m_values.size(); ++i)
            m_sampled[i] = restOf(i);
        sample(step, m_sampled);
        PropertySet wins;
        for (std::size_t i = 0; i < m_values.size(); ++i) {
            // A swing is not among these, so it replaces no rotation: it adds to the one below.
            const PropertySet drives = m_drives[std::min(i, Block::mostNodes - 1)];
            if (step.kind != Layer)
                wins = !step.wins ? PropertySet() : step.kind == Blend ? ~PropertySet() : drives;
            else if (i < Block::mostNodes)
                wins = contest(m_winners[i], step.weight, drives);
            if (step.kind == Cover)
                mixIn(m_values[i], m_sampled[i], overlaid(restOf(i), m_kept[i], drives), step.weight, wins);
            else
                mixIn(m_values[i], m_sampled[i], restOf(i), step.weight, wins);
        }
    }

    const detail::SceneData &m_scene;
    const Block &m_block;
    std::span<PropertyValues> m_values, m_sampled, m_kept;
    /// Both have one for each of the block's nodes.
    std::array<PropertySet, Block::mostNodes> m_drives;
    std::array<Winners, Block::mostNodes> m_winners;
};

} // namespace

Mix::Mix(const detail::SceneData &scene, const detail::Machines &machines, std::span<const Play> plays)
    : m_scene(scene), m_machines(machines), m_plays(plays)
{
    forEachMixStep(scene, machines, plays, [this](const MixStep &step) {
        if (m_stepCount < m_steps.size())
            m_steps[m_stepCount] = step;
        ++m_stepCount;
    });
}

template<class Block>
PropertySet Mix::mixBlock(const Block &block, std::span<PropertyValues> values, std::span<PropertyValues> room) const
{
    BlockMixer<Block> mixer(m_scene, block, values, room);
    const auto run = std::bind_front(&BlockMixer<Block>::run, &mixer);
    if (m_stepCount <= m_steps.size())
        std::ranges::for_each(std::span(m_steps).first(m_stepCount), run);
    else
        forEachMixStep(m_scene, m_machines, m_plays, run);
    return mixer.driven;
}

PropertySet Mix::mixInto(const CopyBlock &block, std::span<PropertyValues> values, std::span<PropertyValues> room) const
{
    return mixBlock(block, values, room);
}

PropertySet Mix::mixInto(const NodeBlock &block, std::span<PropertyValues> values, std::span<PropertyValues> room) const
{
    return mixBlock(block, values, room);
}

} // namespace fliptween
