#include "tests/benchmarks/comparison.h"

#include <atomic>

#include <malloc.h>

// Counts the heap by standing in for the GNU C library's allocator, which Qt's images use too.
// Resident pages would not do: small work fits into those that earlier work left behind.

namespace {

std::atomic<bool> isCounting = false;
std::atomic<std::ptrdiff_t> heldBytes = 0;
std::atomic<std::ptrdiff_t> peakBytes = 0;

void *counted(void *block, std::ptrdiff_t sign)
{
    if (isCounting.load(std::memory_order_relaxed))
        peakBytes = std::max<std::ptrdiff_t>(peakBytes, heldBytes +=
                                                        sign * static_cast<std::ptrdiff_t>(malloc_usable_size(block)));
    return block;
}

} // namespace

// NOLINTBEGIN(bugprone-reserved-identifier, readability-*)
extern "C" {

void *__libc_malloc(std::size_t size);
void *__libc_calloc(std::size_t count, std::size_t size);
void *__libc_realloc(void *block, std::size_t size);
void __libc_free(void *block);

void *malloc(std::size_t size) noexcept
{
    return counted(__libc_malloc(size), 1);
}

void *calloc(std::size_t count, std::size_t size) noexcept
{
    return counted(__libc_calloc(count, size), 1);
}

void *realloc(void *block, std::size_t size) noexcept
{
    return counted(__libc_realloc(counted(block, -1), size), 1);
}

void free(void *block) noexcept
{
    __libc_free(counted(block, -1));
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-*)

namespace fliptween::bench {

void runMeasuringMemory(benchmark::State &state, const std::function<void()> &work)
{
    heldBytes = peakBytes = 0;
    isCounting = true;
    work();
    isCounting = false;
    state.counters[peakCounter] = static_cast<double>(peakBytes) / 1e6;
    while (state.KeepRunning()) {
        // Or small work would find its pages in place, and only large work would pay for them.
        state.PauseTiming();
        malloc_trim(0);
        state.ResumeTiming();
        work();
    }
}

} // namespace fliptween::bench
