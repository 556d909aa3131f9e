#pragma once

#include "runtime/motion/segment_table.h"

#include <array>

namespace fliptween::detail {
struct CurveCursor;
}

/// Scalar functions over many numbers at once, with the widest instructions that the processor
/// has. Every result equals the scalar one exactly, so a game shows what the editor did on any
/// machine. The spans of a call have one size, and an output may be the input. None allocates.
namespace fliptween::vectorised {

/// Callers work through long spans in blocks of this size, whose scratch stays in the first cache.
inline constexpr std::size_t blockSize = 256;
using Block = std::array<double, blockSize>;

/// In the widest vector. Numbers past the last whole vector are done one by one, so short spans are worth padding.
inline constexpr std::size_t mostLanes = 8;

constexpr std::size_t inWholeLanes(std::size_t count)
{
    return (count + mostLanes - 1) / mostLanes * mostLanes;
}

/// Calls `work(in, out)` for each block of two spans.
template<class Work>
void forEachBlock(std::span<const double> in, std::span<double> out, Work work)
{
    for (std::size_t i = 0; i < in.size(); i += blockSize) {
        const std::size_t count = std::min(blockSize, in.size() - i);
        work(in.subspan(i, count), out.subspan(i, count));
    }
}

/// `table.at`. A time that is not finite counts as 0.
void sample(const SegmentTable &table, std::span<const double> times, std::span<double> values);

/// Turns each of a block of finite times into the value there of its own segment, which may be of any table.
/// It leaves NaN where `SegmentTable::at` must be asked.
void sampleEach(std::span<const SegmentTable::Segment *const> segments, std::span<double> times);

/// `readAt`, compiled for the processor. With AVX even one number takes a tenth less time.
using Reader = double (*)(const SegmentTable &table, double time, detail::CurveCursor &cursor);
Reader quickestReader();

/// The remainders of `splitCycles`.
void wrap(std::span<const double> times, double period, std::span<double> remainders);

/// `unitVector`.
void unitVectors(std::span<const double> degrees, std::span<double> cosines, std::span<double> sines);

/// `finiteOrZero`.
void makeFinite(std::span<const double> numbers, std::span<double> finite);

} // namespace fliptween::vectorised
