#pragma once

#include <cstddef>

namespace fliptween {

/// Starts to bring an object into the cache, if the compiler offers a way.
template<class Object>
void prefetch([[maybe_unused]] const Object &object)
{
#ifdef __GNUC__
    for (std::size_t offset = 0; offset < sizeof object; offset += 64)
        __builtin_prefetch(reinterpret_cast<const char *>(&object) + offset);
#endif
}

} // namespace fliptween
