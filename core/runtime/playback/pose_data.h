#pragma once

#include "runtime/playback/access.h"
#include "runtime/playback/blocks.h"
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
    /// Room for three blocks of copies, in a scene that has too many for small blocks to be quick.
    std::vector<PropertyValues> largeBlocks;
    /// Whether its blocks are `NodeBlock`s.
    bool isPosedByNodes = false;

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

    /// Poses every instance, a block at a time. `animate(block, values, room)` changes the block's values from those at
    /// rest, and returns `Animated`. `room` is twice as long as `values`, for its own use.
    template<class Animate>
    void update(const SceneData &data, Animate animate)
    {
        SmallBlocks small;
        if (isPosedByNodes)
            updateNodes(data, small.values, animate);
        else
            updateCopies(data, largeBlocks.empty() ? std::span<PropertyValues>(small.values) : largeBlocks, animate);
    }

private:
    /// Three blocks on the stack. As a union it is not initialised, which would take as long as a small pose does.
    union SmallBlocks {
        SmallBlocks() {} // NOLINT(modernize-use-equals-default): the default would be deleted.
        std::array<PropertyValues, 3 * NodeBlock::mostNodes> values;
    };

    template<class Animate>
    void updateNodes(const SceneData &data, std::span<PropertyValues> blocks, Animate &animate)
    {
        for (std::size_t first = 0; first < placed.size(); first += NodeBlock::mostNodes) {
            const auto values = blocks.first(std::min(NodeBlock::mostNodes, placed.size() - first));
            for (std::size_t i = 0; i < values.size(); ++i)
                values[i] = data.nodes[first + i].rest;
            animate(NodeBlock{first}, values, blocks.subspan(values.size()));
            setNodes(first, values);
        }
        placeNodes();
    }

    template<class Animate>
    void updateCopies(const SceneData &data, std::span<PropertyValues> blocks, Animate &animate)
    {
        vectorised::Block lags;
        Animated last;
        for (std::size_t first = 0; first < placed.size();) {
            const std::size_t node = data.instances[first].node;
            const std::size_t end = data.nodes[node].firstInstance + data.nodes[node].instanceCount;
            const auto values = blocks.first(std::min(blocks.size() / 3, end - first));
            for (std::size_t i = 0; i < values.size(); ++i)
                lags[i] = data.instances[first + i].lag;
            if (first == data.nodes[node].firstInstance || !last.overwrites || data.nodes[node].path)
                std::ranges::fill(values, data.nodes[node].rest);
            const auto &swing = data.nodes[node].swing;
            const std::size_t firstCopy = first - data.nodes[node].firstInstance;
            last = animate(CopyBlock{node, firstCopy, std::span<const double>(lags).first(values.size()),
                                     swing ? swing->first + firstCopy : noIndex},
                           values, blocks.subspan(values.size()));
            setCopies(first, values, last.varying);
            first += values.size();
        }
        if (data.isRigged)
            solveRig();
    }

    /// Gives some nodes all that does not depend on their parents. `placeNodes` does the rest, for all.
    void setNodes(std::size_t first, std::span<PropertyValues> values);
    void placeNodes();
    /// Places the instances from `first` on, unless the scene is rigged: `solveRig` then finishes them.
    void setCopies(std::size_t first, std::span<PropertyValues> values, PropertySet varying);
    void placeCopies(std::size_t first, std::span<PropertyValues> values, PropertySet varying);
    void solveRig();
    void setOwnEffects(std::size_t instance, const PropertyValues &values);
    void inheritEffects(std::size_t instance);
};

} // namespace fliptween::detail
