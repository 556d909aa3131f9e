#pragma once

#include <fliptween/geometry.h>

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace fliptween::godot {

/// A number, or the literal of any other value.
using Value = std::variant<double, std::string>;

/// The way from one key to the next, in the terms of each kind of track that can say it exactly.
struct Segment {
    /// As (time, value) from the start and from the end.
    struct Handles {
        Vec2 out;
        Vec2 in;
    };

    double start = 0;
    double end = 0;
    Value from = {};
    Value to = {};
    /// For a value track: 1 is straight, n eases in by the nth power, and 1 / n eases out by it.
    std::optional<double> transition = 1;
    /// For a Bézier track, unless it is straight.
    std::optional<Handles> handles = {};

    bool isStraight() const { return transition == 1; }
    bool isLevel() const { return transition && from == to; }
};

/// Segments end to end from time 0. Only the last has no length: it holds the final value.
using Line = std::vector<Segment>;

/// Unless it has no length.
void append(Line &line, Segment segment);
/// Ends a line that has come as far as `time`: it stays at `value` from then until `end`.
void finish(Line &line, double time, double end, const Value &value);

/// The same way backwards, over the same times.
Segment reversed(Segment segment);
/// There and back, in twice the time.
Line withWayBack(const Line &line);

/// These two take straight segments. `steps` only ever jumps.
Line combined(const Line &line, const Line &steps, const std::function<Value(const Value &, const Value &)> &combine);
/// Numbers, kept from 0 to 1.
Line clampedToUnit(const Line &line);

} // namespace fliptween::godot
