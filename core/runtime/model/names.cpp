#include "runtime/model/names.h"

#include <charconv>

namespace fliptween {
namespace {

template<class... Words>
constexpr auto words(Words... all)
{
    return std::array{std::string_view(all)...};
}

constexpr auto properties = words("x", "y", "rotation", "scale", "scaleX", "scaleY", "stretch", "opacity", "progress",
                                  "tint", "frame", "flipX", "flipY", "visible");
constexpr auto rotations = words("none", "cw", "ccw");
constexpr auto alignments = words("feet", "centre", "overlap");
constexpr auto sourceKinds = words("atlas", "aseprite", "gif", "images", "apng", "webp", "picture");
constexpr auto directions = words("forward", "reverse", "pingpong", "pingpong-reverse");
constexpr auto extrapolations = words("hold", "loop", "pingpong", "offset", "linear");
constexpr auto waveShapes = words("sine", "triangle", "saw", "square");
constexpr auto shapeKinds = words("ellipse", "rectangle");
constexpr auto stretchRules = words("area", "linear");
constexpr auto facings = words("either", "left", "right");
constexpr auto loopModes = words("once", "loop", "pingpong");
static_assert(properties.size() == propertyCount);

} // namespace

// clang-format off
std::span<const std::string_view> namesOf(Property) { return properties; }
std::span<const std::string_view> namesOf(Rotation) { return rotations; }
std::span<const std::string_view> namesOf(Alignment) { return alignments; }
std::span<const std::string_view> namesOf(SourceKind) { return sourceKinds; }
std::span<const std::string_view> namesOf(Direction) { return directions; }
std::span<const std::string_view> namesOf(Extrapolation) { return extrapolations; }
std::span<const std::string_view> namesOf(WaveShape) { return waveShapes; }
std::span<const std::string_view> namesOf(ShapeKind) { return shapeKinds; }
std::span<const std::string_view> namesOf(StretchRule) { return stretchRules; }
std::span<const std::string_view> namesOf(Facing) { return facings; }
std::span<const std::string_view> namesOf(LoopMode) { return loopModes; }
// clang-format on

std::optional<Color> parseColor(std::string_view text)
{
    if (!text.starts_with('#') || (text.size() != 4 && text.size() != 7))
        return std::nullopt;
    unsigned bits = 0;
    const char *const end = text.data() + text.size();
    if (std::from_chars(text.data() + 1, end, bits, 16).ptr != end)
        return std::nullopt;
    const unsigned width = text.size() == 4 ? 4 : 8;
    const unsigned full = (1U << width) - 1;
    const auto channel = [&](unsigned place) {
        const unsigned byte = ((bits >> (place * width)) & full) * (255 / full);
        return byte / 255.0;
    };
    return Color{channel(2), channel(1), channel(0)};
}

std::string colorText(Color color)
{
    constexpr std::string_view digits = "0123456789abcdef";
    std::string text = "#";
    for (const double channel : {color.red, color.green, color.blue}) {
        const auto byte = static_cast<std::size_t>(std::lround(std::clamp(channel, 0.0, 1.0) * 255));
        text += {digits[byte / 16], digits[byte % 16]};
    }
    return text;
}

} // namespace fliptween
