#pragma once

#include "runtime/playback/access.h"
#include "runtime/vector/kernels.h"

namespace fliptween::detail {

/// The inside of a `Pose`.
struct PoseData {
    Scene scene;
    /// One for every instance.
    std::vector<PosedInstance> placed;
    /// Room for a block of copies, twice: mixing needs the second.
    std::vector<PropertyValues> block, spareBlock;

    /// What `animate` did to a block.
    struct Animated {
        /// The properties in which its copies may differ.
        PropertySet varying;
        /// Whether it would give the same again without being handed the values at rest.
        bool overwrites = false;
    };

    /// Poses every instance, a block of one node's copies at a time. `animate(node, lags, values)`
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
            last = animate(node, std::span<const double>(lags).first(values.size()), values);
            place(first, values, last.varying);
            first += values.size();
        }
    }

private:
    void place(std::size_t first, std::span<PropertyValues> values, PropertySet varying);
};

} // namespace fliptween::detail
