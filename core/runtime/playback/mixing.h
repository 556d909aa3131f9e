#pragma once

#include "runtime/compiled/compiled_animation.h"
#include "runtime/playback/copy_block.h"

#include <utility>

// What mixing the game's plays and mixing the machines' have in common.

namespace fliptween {

/// Calls `visit` with each property as a compile-time constant, so that its row of the table costs nothing to read.
template<class Visit>
void forEachProperty(Visit visit)
{
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        (visit(std::integral_constant<Property, allProperties[Index]>()), ...);
    }(std::make_index_sequence<propertyCount>());
}

/// Sets `values` as one animation alone has them at `position`, and returns the properties that it drives.
inline PropertySet applyAnimation(const CompiledAnimation &animation, double position, const CopyBlock &copies,
                                  std::span<PropertyValues> values)
{
    PropertySet driven;
    if (const auto *tracks = animation.tracksOf(copies.node)) {
        animation.apply(*tracks, animation.momentAt(position), copies.first, copies.lags, values);
        driven = tracks->drives;
    }
    if (copies.firstSwing != noIndex) {
        animation.addSwings(copies.firstSwing, position, values);
        driven.set(bitOf(Property::Rotation));
    }
    return driven;
}

/// Adds `weight` times the difference between `values` and `from`. Of the properties that cannot be weighted, it takes
/// those in `wins` from `values`.
inline void mixIn(PropertyValues &sum, const PropertyValues &values, const PropertyValues &from, double weight,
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

} // namespace fliptween
