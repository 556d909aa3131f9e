#pragma once

#include "runtime/model/curve.h"
#include "runtime/motion/basics.h"

#include <array>

namespace fliptween::baking {

/// A colour's channels. Any other value is in the first alone: a switch is 0 or 1, and a frame its id's number.
using Value = std::array<double, 3>;

struct Vertex {
    double time;
    Value value;
};

/// Straight lines in order of time, never empty. Vertices at one time are a jump, and the last holds from then.
using Polyline = std::vector<Vertex>;

/// Seconds by which a jump is put off where the old value still holds at its own instant.
inline constexpr double justAfter = 2 * instant;

Value toValue(const KeyValue &value);
/// The largest difference in any channel.
double distance(const Value &a, const Value &b);
Value mix(const Vertex &from, const Vertex &to, double time);

/// Few of the vertices, within `tolerance` of the others. Jumps and the ends of level stretches stay.
Polyline simplified(const Polyline &line, double tolerance);

/// For a loop, which has started over by then, so that such a jump never shows.
void dropJumpAtEnd(Polyline &line);
/// A line that starts at 0, followed by its way back.
Polyline thereAndBack(const Polyline &line);
/// A line that starts at 0, `lag` seconds later over the same span. It waits at its ends, or wraps if it `repeats`.
Polyline delayed(const Polyline &line, double lag, bool repeats);
/// Both cover the same span.
Polyline sum(const Polyline &a, const Polyline &b);

/// Linear and hold keys without ids. Numbers move by up to `rounding`, to be short in a file.
std::vector<Key> toKeys(const Polyline &line, ValueKind kind, double rounding);

} // namespace fliptween::baking
