#include "runtime/model/names.h"

#include <charconv>

namespace fliptween {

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
