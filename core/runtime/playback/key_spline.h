#pragma once

#include "runtime/model/curve.h"
#include "runtime/motion/bezier.h"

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

    double at(double time) const;
    /// Whether `time` is in an odd cycle, counting from the first key.
    bool inOddCycle(double time) const;

    /// Appends the times in [from, to] at which it may jump or kink. False if over `most`.
    bool addBreaks(double from, double to, std::size_t most, std::vector<double> &out) const;

private:
    /// From one key to the next.
    struct Segment {
        /// Bézier controls: `x1` and `x2` as shares of the segment, `value` in the curve's units.
        double x1;
        double x2;
        Cubic value;
        /// Null for a Bézier by handles.
        const Ease *ease;
    };

    double span() const { return m_times.back() - m_times.front(); }
    double inside(double time) const;
    double outside(double time, Extrapolation rule, End end) const;
    double slopeAt(End end) const;

    /// Owns the eases.
    KeyedCurve m_source;
    std::vector<double> m_times;
    std::vector<Segment> m_segments;
    double m_firstValue;
    double m_lastValue;
};

} // namespace fliptween
