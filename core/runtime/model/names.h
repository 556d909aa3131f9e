#pragma once

#include "runtime/model/animation.h"
#include "runtime/model/node.h"
#include "runtime/model/sprites.h"

#include <span>
#include <string_view>

// The words that stand for values in a file.

namespace fliptween {

/// In the enum's order.
std::span<const std::string_view> namesOf(Property);
std::span<const std::string_view> namesOf(Rotation);
std::span<const std::string_view> namesOf(Alignment);
std::span<const std::string_view> namesOf(SourceKind);
std::span<const std::string_view> namesOf(Direction);
std::span<const std::string_view> namesOf(Extrapolation);
std::span<const std::string_view> namesOf(WaveShape);
std::span<const std::string_view> namesOf(ShapeKind);
std::span<const std::string_view> namesOf(StretchRule);
std::span<const std::string_view> namesOf(Facing);
std::span<const std::string_view> namesOf(LoopMode);

template<class Enum>
std::string_view nameOf(Enum value)
{
    return namesOf(value)[static_cast<std::size_t>(value)];
}

/// Reads `#rgb` or `#rrggbb`.
std::optional<Color> parseColor(std::string_view text);
std::string colorText(Color color);

} // namespace fliptween
