#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace fliptween {

/// Starts to bring an object into the cache, if the compiler offers a way: to be written, unless it is const.
template<class Object>
void prefetch([[maybe_unused]] Object &object)
{
#ifdef __GNUC__
    for (std::size_t offset = 0; offset < sizeof object; offset += 64)
        __builtin_prefetch(reinterpret_cast<const char *>(&object) + offset, !std::is_const_v<Object>);
#endif
}

/// The same for bytes that may straddle cache lines. Any address is safe.
inline void prefetchBytes([[maybe_unused]] const void *first, [[maybe_unused]] std::size_t count)
{
#ifdef __GNUC__
    const auto start = reinterpret_cast<std::uintptr_t>(first);
    for (std::uintptr_t line = start - start % 64; line < start + count; line += 64)
        __builtin_prefetch(reinterpret_cast<const void *>(line)); // NOLINT(performance-no-int-to-ptr)
#endif
}

/// For a loop that writes `stride` bytes at `place` each time: the same for those that lie `distance` bytes further on.
template<std::size_t distance, std::size_t stride>
void prefetchAhead([[maybe_unused]] const void *place)
{
#ifdef __GNUC__
    for (std::size_t offset = distance; offset < distance + stride;
         offset += 64) // NOLINTNEXTLINE(performance-no-int-to-ptr)
        __builtin_prefetch(reinterpret_cast<const void *>(reinterpret_cast<std::uintptr_t>(place) + offset), 1);
#endif
}

} // namespace fliptween
