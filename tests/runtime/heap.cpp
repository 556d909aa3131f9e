#include "tests/runtime/heap.h"

#include <cstdlib>
#include <new>

namespace {

thread_local std::size_t allocations = 0;
thread_local std::ptrdiff_t heldBytes = 0;

} // namespace

std::size_t fliptween::test::allocationCount()
{
    return allocations;
}

std::ptrdiff_t fliptween::test::bytesHeld()
{
    return heldBytes;
}

void *operator new(std::size_t size, const std::nothrow_t & /*tag*/) noexcept
{
    ++allocations;
    heldBytes += static_cast<std::ptrdiff_t>(size);
    return std::malloc(size > 0 ? size : 1);
}

void *operator new(std::size_t size)
{
    if (void *memory = operator new(size, std::nothrow))
        return memory;
    throw std::bad_alloc();
}

/// Without a size nothing can be subtracted, so `bytesHeld` errs on the high side. Containers give one.
void operator delete(void *memory) noexcept
{
    std::free(memory);
}

void operator delete(void *memory, std::size_t size) noexcept
{
    heldBytes -= static_cast<std::ptrdiff_t>(size);
    std::free(memory);
}
