#pragma once

#include "runtime/playback/access.h"
#include "runtime/playback/copy_block.h"
#include "runtime/vector/kernels.h"
#include <optional>

namespace fliptween::detail {

/// The inside of a `Pose`.
struct PoseData {
    Scene scene;
    /// One for every instance.
    std::vector<PosedInstance> placed;
    /// One for every instance if the scene is rigged or has effects, and else empty.
    std::vector<NodeDetails> details;
    /// The instances' indexes. Empty unless the scene is rigged.
    std::vector<std::size_t> backToFront;
    /// The indexes of the skins that are on. The later wins.
    std::vector<std::size_t> skins;
    /// The animation and time that `Pose::sample` last took, to take again under other skins.
    std::optional<std::pair<AnimationIndex, double>> sampled;
    /// Room for a block of copies. Mixing needs as much again, or twice as much with machines.
    std::vector<PropertyValues> block, spareBlock;

    /// What `animate` did to a block.
    struct Animated {
        /// The properties in which its copies may differ.
        PropertySet varying;
        /// Whether it would give the same again without being handed the values at rest.
        bool overwrites = false;
    };

    void wear(std::size_t skin, bool isOn);
    /// About x = 0, after `update`.
    void mirror();

    /// Poses every instance, a block of one node's copies at a time. `animate(copies, values)`
    /// changes their values from those at rest, and returns `Animated`.
    template<class Animate>
    void update(const SceneData &data, Animate animate)
    {
        vectorised::Block lags;
        Animated last;
        for (std::size_t first = 0; first < placed.size();) {
            const std::size_t node = data.instances[first].node;
            const std::size_t end = data.nodes[node].firstInstance + data.nodes[node].instanceCount;
            const auto values = std::span(block).first(std::min(block.size(), end - first));
            for (std::size_t i = 0; i < values.size(); ++i)
                lags[i] = data.instances[first + i].lag;
            if (first == data.nodes[node].firstInstance || !last.overwrites || data.nodes[node].path)
                std::ranges::fill(values, data.nodes[node].rest);
            const auto &swing = data.nodes[node].swing;
            const std::size_t firstCopy = first - data.nodes[node].firstInstance;
            last = animate(CopyBlock{node, firstCopy, std::span<const double>(lags).first(values.size()),
                                     swing ? swing->first + firstCopy : noIndex},
                           values);
            if (data.isRigged)
                setRigged(first, values);
            else
                place(first, values, last.varying);
            if (data.hasEffects)
                setEffects(first, values);
            first += values.size();
        }
        if (data.isRigged)
            solveRig();
    }

private:
    void setRigged(std::size_t first, std::span<const PropertyValues> values);
    void solveRig();
    void setEffects(std::size_t first, std::span<const PropertyValues> values);
    void place(std::size_t first, std::span<PropertyValues> values, PropertySet varying);
};

} // namespace fliptween::detail
