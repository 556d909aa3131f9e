#pragma once

#include "runtime/motion/segment_table.h"

#include <fliptween/scene.h>

#include <utility>

// Reading a table through a cursor. Half of the time of solving a Bézier goes into the first guess, which depends only
// on the segment and on its share as a float. So under a steady step the next guesses can be made at once, in a vector,
// although the times to come are known only to within rounding.

namespace fliptween {

/// For `time`, and for the times that follow it at the cursor's step.
inline void guessAhead(const SegmentTable::Segment &segment, double time, detail::CurveCursor &cursor)
{
    // Copies, as a compiler could not tell that the loop leaves the originals alone.
    const auto [start, rate, value, cubic] = segment;
    const double step = cursor.step;
    for (std::uint16_t i = 0; i < detail::CurveCursor::ahead; ++i) {
        const auto share = static_cast<float>(clampFromZero((time + i * step - start) * rate, 1));
        cursor.shares[i] = share;
        cursor.guesses[i] = cubic.guess(share);
    }
    cursor.linear = cubic.linear();
    cursor.square = cubic.square();
    cursor.next = 0;
}

/// Exactly `table.at(time)`. Any cursor is safe, and is updated. `refill` is `guessAhead`, as compiled for the
/// processor.
template<auto refill>
double readAt(const SegmentTable &table, double time, detail::CurveCursor &cursor)
{
    if (!table.isBetweenKeys(cursor.segment, time)) [[unlikely]]
        cursor.segment = table.isBetweenKeys(cursor.segment + 1, time) ? cursor.segment + 1 : table.indexAt(time);
    const SegmentTable::Segment &segment = table.segments()[cursor.segment];
    if (segment.time.isUniform())
        return table.inSegment(cursor.segment, time);

    const double share = segment.shareAt(time);
    const double before = std::exchange(cursor.time, time);
    // Bits are compared, which leaves the floating-point units free.
    const bool isGuessed = cursor.next < detail::CurveCursor::ahead
                           && std::bit_cast<std::uint32_t>(cursor.shares[cursor.next])
                                  == std::bit_cast<std::uint32_t>(static_cast<float>(share))
                           && bitsOf(cursor.linear) == bitsOf(segment.time.linear())
                           && bitsOf(cursor.square) == bitsOf(segment.time.square());
    if (!isGuessed) {
        const double earlierStep = std::exchange(cursor.step, time - before);
        if (!(std::abs(cursor.step - earlierStep) <= instant))
            return segment.value.at(segment.time.parameterAt(share));
        refill(segment, time, cursor);
    }
    return segment.value.at(segment.time.refine(share, cursor.guesses[cursor.next++]));
}

} // namespace fliptween
