#pragma once

#include <array>
#include <cstddef>

namespace fliptween {

/// Every value of an enum that counts up from 0. It needs a constexpr `nameOf(Enum)` that is empty past the
/// last value. That function is a switch, so the compiler reports a value that it leaves out.
template<class Enum>
constexpr auto enumValues()
{
    constexpr std::size_t count = [] {
        std::size_t named = 0;
        while (!nameOf(static_cast<Enum>(named)).empty())
            ++named;
        return named;
    }();
    std::array<Enum, count> values{};
    for (std::size_t i = 0; i < count; ++i)
        values[i] = static_cast<Enum>(i);
    return values;
}

} // namespace fliptween
