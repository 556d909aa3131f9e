#pragma once

#include "runtime/model/curve.h"
#include "runtime/vector/kernels.h"

namespace fliptween {

struct KeyHandles {
    Vec2 in;
    Vec2 out;
};

/// The handles that shape the curve at one key: its own, shortened to their segments, or the
/// automatic ones. Zero on a side without a segment.
KeyHandles effectiveHandles(const KeyedCurve &curve, std::size_t index);

/// Keys as numbers: a switch is 0 or 1, a frame its id's number, a colour one of its channels.
class KeySpline {
public:
    explicit KeySpline(const KeyedCurve &curve, double Color::*channel = &Color::red);

    double at(double time) const { return m_holds ? m_table.at(time) : extrapolatedAt(time); }
    /// Reads through a cursor, as `readAt` does. `time` must be finite, and the result always is.
    double at(double time, detail::CurveCursor &cursor) const
    {
        return m_holds ? m_read(m_table, time, cursor) : extrapolatedAt(time, cursor);
    }
    /// `at` for many times. A time or value that is not finite counts as 0. The spans have one size,
    /// and may be the same.
    void sample(std::span<const double> times, std::span<double> values) const;
    /// The value at some time is `added`, plus the segment's own value at `time`.
    struct Place {
        const SegmentTable::Segment *segment;
        double time;
        double added;
    };
    Place placeOf(double time) const
    {
        const Folded folded = m_holds ? Folded{time} : fold(time);
        return {&m_table.segments()[m_table.indexAt(folded.time)], folded.time, folded.added};
    }
    /// Whether `time` is in an odd cycle, counting from the first key.
    bool inOddCycle(double time) const;

    /// Appends the times in [from, to] at which it may jump or kink. False if over `most`.
    bool addBreaks(double from, double to, std::size_t most, std::vector<double> &out) const;

private:
    /// A time beyond the keys, as one among them and what is added to the value there.
    struct Folded {
        double time;
        double added = 0;
    };

    const std::vector<double> &keyTimes() const { return m_table.times(); }
    double span() const { return keyTimes().back() - keyTimes().front(); }
    Folded fold(double time) const;
    double extrapolatedAt(double time) const;
    double extrapolatedAt(double time, detail::CurveCursor &cursor) const;

    /// Owns the eases.
    KeyedCurve m_source;
    SegmentTable m_table;
    vectorised::Reader m_read = vectorised::quickestReader();
    /// From the first value to the last.
    double m_rise;
    /// For linear extrapolation, at each end that has it.
    double m_slopeBefore = 0;
    double m_slopeAfter = 0;
    /// Whether the curve holds its value beyond both ends. The segment table does that itself, so no time is folded.
    bool m_holds;
};

} // namespace fliptween
