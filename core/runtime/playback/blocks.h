#pragma once

#include "runtime/compiled/scene_data.h"

#include <cstddef>
#include <span>

// The two kinds of block in which one character is animated, so that vector instructions have several numbers to work
// on. `sample` sets a block's `values`, which come at rest, as one animation alone has them. It gives each node's entry
// of `drives` the properties of its tracks, and returns all that it changed.

namespace fliptween {

/// Some copies of one node, in a row.
struct CopyBlock {
    static constexpr std::size_t mostNodes = 1;

    std::size_t node;
    /// The first one's number among the node's copies.
    std::size_t first;
    /// Seconds by which each trails the animation.
    std::span<const double> lags;
    /// Where they start in an animation's `swings`. `noIndex` if the node does not swing.
    std::size_t firstSwing;

    std::size_t nodeOf(std::size_t /*value*/) const { return node; }
    PropertySet sample(const detail::SceneData &scene, const CompiledAnimation &animation,
                       CompiledAnimation::Moment moment, std::span<PropertyValues> values,
                       std::span<PropertySet, mostNodes> drives) const;
    /// `sample` for a caller that has found the node's `tracks`, which are null if the animation has none for it.
    PropertySet apply(const CompiledAnimation &animation, const CompiledAnimation::NodeTracks *tracks,
                      CompiledAnimation::Moment moment, std::span<PropertyValues> values) const
    {
        if (tracks)
            animation.apply(*tracks, moment, first, lags, values);
        const PropertySet driven = tracks ? tracks->drives : PropertySet();
        if (firstSwing == noIndex)
            return driven;
        animation.addSwings(firstSwing, moment.time, values);
        return driven | setOf({Property::Rotation});
    }
};

/// Some nodes in a row, in a scene where none has copies or lags.
struct NodeBlock {
    static constexpr std::size_t mostNodes = 32;

    std::size_t first;

    std::size_t nodeOf(std::size_t value) const { return first + value; }
    PropertySet sample(const detail::SceneData &scene, const CompiledAnimation &animation,
                       CompiledAnimation::Moment moment, std::span<PropertyValues> values,
                       std::span<PropertySet, mostNodes> drives) const;
};

} // namespace fliptween
