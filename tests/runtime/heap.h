#pragma once

#include <cstddef>

// The runtime's tests replace the whole program's allocator, to watch the calling thread's use of it.

namespace fliptween::test {

/// How many times it has allocated.
std::size_t allocationCount();
/// The bytes that it has allocated, less those that it has freed.
std::ptrdiff_t bytesHeld();

} // namespace fliptween::test
