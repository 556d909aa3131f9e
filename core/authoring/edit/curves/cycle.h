#pragma once

#include "runtime/model/curve.h"
#include "runtime/motion/basics.h"

namespace fliptween::edit {

/// Where the curve repeats its keys, the time among them that `time` shows. Otherwise `time`.
inline double timeInCycle(const KeyedCurve &curve, double time)
{
    const double first = curve.keys.front().time;
    const double last = curve.keys.back().time;
    const Extrapolation rule = time < first ? curve.before : curve.after;
    if (rule == Extrapolation::Hold || rule == Extrapolation::Linear || last - first < instant
        || (time >= first - instant && time <= last + instant))
        return time;
    const Cycles cycles = splitCycles(time - first, last - first);
    return rule == Extrapolation::PingPong && cycles.isOdd() ? last - cycles.remainder : first + cycles.remainder;
}

} // namespace fliptween::edit
