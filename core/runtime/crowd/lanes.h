#pragma once

#include <fliptween/geometry.h>

#include <array>
#include <cstddef>

// A crowd is posed some members at a time, each in a lane of its own. Each number of a node is then a column.

namespace fliptween {

/// The members that are posed at once, one to a lane. More would spread the cost of setting up each curve better, but a
/// rig's columns would outgrow the L2 cache.
inline constexpr std::size_t crowdLanes = 128;

/// One value for each lane. It is padded by a cache line, because otherwise the same lane of all columns would compete
/// for a few sets of the cache.
template<class Value>
struct alignas(64) ColumnOf : std::array<Value, crowdLanes> {
    std::array<std::byte, 64> padding;
};
using Column = ColumnOf<double>;

struct MatrixColumns {
    Column a, b, c, d, e, f;

    Matrix operator[](std::size_t lane) const { return {a[lane], b[lane], c[lane], d[lane], e[lane], f[lane]}; }
    void set(std::size_t lane, const Matrix &m)
    {
        a[lane] = m.a;
        b[lane] = m.b;
        c[lane] = m.c;
        d[lane] = m.d;
        e[lane] = m.e;
        f[lane] = m.f;
    }
};

struct ColorColumns {
    Column red, green, blue;

    Color operator[](std::size_t lane) const { return {red[lane], green[lane], blue[lane]}; }
    void set(std::size_t lane, const Color &color)
    {
        red[lane] = color.red;
        green[lane] = color.green;
        blue[lane] = color.blue;
    }
};

// g++ for Windows does not align the stack for these instructions, so there they need a flag that CMake gives.
#if defined(__x86_64__) && defined(__GNUC__) && (!defined(_WIN32) || defined(FLIPTWEEN_UNALIGNED_MOVES))
#define FLIPTWEEN_WIDE_VECTORS

namespace detail {

template<class Work>
[[gnu::target("avx512f,avx512dq,avx512vl"), gnu::flatten]] void runWithAvx512(const Work &work)
{
    work();
}

template<class Work>
[[gnu::target("avx2"), gnu::flatten]] void runWithAvx2(const Work &work)
{
    work();
}

} // namespace detail
#endif

/// Runs `work`, with all that it calls inline, as compiled for the processor's widest vectors. So a crowd can use the
/// very functions that pose a single player, and rounds as they do.
template<class Work>
void withWideVectors(const Work &work)
{
#ifdef FLIPTWEEN_WIDE_VECTORS
    if (__builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl"))
        detail::runWithAvx512(work);
    else if (__builtin_cpu_supports("avx2"))
        detail::runWithAvx2(work);
    else
#endif
        work();
}

/// Calls `work(lane)` for each lane, in a loop that compilers vectorise. No lane may read what another writes.
template<class Work>
void forEachLane(std::size_t count, const Work &work)
{
    withWideVectors([&] {
        const Work own = work;
        const std::size_t lanes = count;
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC ivdep
#endif
        for (std::size_t lane = 0; lane < lanes; ++lane)
            own(lane);
    });
}

} // namespace fliptween
