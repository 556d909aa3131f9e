#pragma once

#include <cstddef>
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

} // namespace fliptween
