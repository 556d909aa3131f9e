#include "runtime/vector/kernels.h"

#include "runtime/motion/angle.h"
#include "runtime/motion/read_ahead.h"

#include <bit>
#include <utility>

// A kernel over spans does the whole vectors at their front, and returns how many numbers that was.
// The scalar code does the rest, which without Highway is all.
#ifdef FLIPTWEEN_HIGHWAY

// Highway includes this file again for each instruction set, so it has its folder's unit to itself.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/vector/kernels.cpp"
// RISC-V's vectors round a double to a float in another way than its scalar code.
#define HWY_DISABLED_TARGETS HWY_RVV
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "runtime/vector/lanes-inl.h"
#include "runtime/vector/search-inl.h"
#include "runtime/vector/segment_lookup-inl.h"
#include "runtime/vector/segments-inl.h"

#define FLIPTWEEN_DISPATCH(kernel, ...) HWY_DYNAMIC_DISPATCH(kernel)(__VA_ARGS__)
#else
#define FLIPTWEEN_DISPATCH(kernel, ...) 0
#endif

#if !defined(FLIPTWEEN_HIGHWAY) || HWY_ONCE
namespace fliptween::vectorised {

#ifdef FLIPTWEEN_HIGHWAY
HWY_EXPORT(sampleLanes);
HWY_EXPORT(sampleEachLane);
HWY_EXPORT(ownReader);
HWY_EXPORT(wrapLanes);
HWY_EXPORT(unitVectorLanes);
HWY_EXPORT(finiteLanes);
#endif

void sample(const SegmentTable &table, std::span<const double> times, std::span<double> values)
{
    for (std::size_t i = FLIPTWEEN_DISPATCH(sampleLanes, table, times, values.data()); i < times.size(); ++i)
        values[i] = table.at(finiteOrZero(times[i]));
}

void sampleEach(std::span<const SegmentTable::Segment *const> segments, std::span<double> times)
{
    for (std::size_t i = FLIPTWEEN_DISPATCH(sampleEachLane, segments, times); i < times.size(); ++i)
        times[i] = segments[i]->value.at(segments[i]->time.parameterAt(segments[i]->shareAt(times[i])));
}

Reader quickestReader()
{
#ifdef FLIPTWEEN_HIGHWAY
    return HWY_DYNAMIC_DISPATCH(ownReader)();
#else
    return readAt<guessAhead>;
#endif
}

void wrap(std::span<const double> times, double period, std::span<double> remainders)
{
    for (std::size_t i = FLIPTWEEN_DISPATCH(wrapLanes, times, period, remainders.data()); i < times.size(); ++i)
        remainders[i] = splitCycles(times[i], period).remainder;
}

void unitVectors(std::span<const double> degrees, std::span<double> cosines, std::span<double> sines)
{
    std::size_t i = FLIPTWEEN_DISPATCH(unitVectorLanes, degrees, cosines.data(), sines.data());
    for (; i < degrees.size(); ++i) {
        const Vec2 unit = unitVector(degrees[i]);
        cosines[i] = unit.x;
        sines[i] = unit.y;
    }
}

void makeFinite(std::span<const double> numbers, std::span<double> finite)
{
    for (std::size_t i = FLIPTWEEN_DISPATCH(finiteLanes, numbers, finite.data()); i < numbers.size(); ++i)
        finite[i] = finiteOrZero(numbers[i]);
}

} // namespace fliptween::vectorised
#endif
