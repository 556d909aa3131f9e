#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace fliptween {

inline constexpr std::size_t cacheLine = 64;

enum class Intent { Read, Write };

/// Starts to bring memory into the cache, if the compiler offers a way: the line at `address`, and each further one
/// that is a whole number of lines away within `count` bytes. Any address is safe. It is always inlined, because g++
/// may drop a call that does nothing else.
template<Intent intent>
[[gnu::always_inline]] inline void prefetchLines([[maybe_unused]] std::uintptr_t address,
                                                 [[maybe_unused]] std::size_t count)
{
#ifdef __GNUC__
    for (std::size_t offset = 0; offset < count; offset += cacheLine) // NOLINTNEXTLINE(performance-no-int-to-ptr)
        __builtin_prefetch(reinterpret_cast<const void *>(address + offset), intent == Intent::Write);
#endif
}

/// An object, to be written unless it is const. The end of one that straddles lines may be left out.
template<class Object>
void prefetch(Object &object)
{
    constexpr Intent intent = std::is_const_v<Object> ? Intent::Read : Intent::Write;
    prefetchLines<intent>(reinterpret_cast<std::uintptr_t>(&object), sizeof object);
}

/// Every line that these bytes touch, to be read.
inline void prefetchBytes(const void *first, std::size_t count)
{
    const auto start = reinterpret_cast<std::uintptr_t>(first);
    prefetchLines<Intent::Read>(start - start % cacheLine, start % cacheLine + count);
}

} // namespace fliptween
