#pragma once

#include "runtime/model/value_types.h"
#include "runtime/motion/basics.h"
#include "runtime/motion/procedural.h"

#include <fliptween/geometry.h>

#include <optional>

namespace fliptween {

enum class ValueKind : std::uint8_t { Number, Switch, Frame, Color };
using KeyValue = std::variant<double, bool, FrameId, Color>;

constexpr ValueKind kindOf(const KeyValue &value)
{
    return std::visit(Overloaded{[](double) { return ValueKind::Number; }, [](bool) { return ValueKind::Switch; },
                                 [](FrameId) { return ValueKind::Frame; }, [](Color) { return ValueKind::Color; }},
                      value);
}

/// Whether values jump from key to key, with nothing in between.
constexpr bool isDiscrete(ValueKind kind)
{
    switch (kind) {
    case ValueKind::Number:
    case ValueKind::Color: return false;
    case ValueKind::Switch:
    case ValueKind::Frame: return true;
    }
    return false;
}

struct Key {
    KeyId id = {};
    double time = 0;
    KeyValue value = {};
    /// The ease of the segment that starts here. Switches and frames ignore it, and hold until the next key.
    Ease ease = {};
    /// Handles, as (time, value) from the key; automatic if absent. Only numbers have them.
    std::optional<Vec2> in = {};
    std::optional<Vec2> out = {};
    Extras extras = {};
    /// For the editor: a drag moves one handle alone, even while the two are in line.
    bool hasFreeHandles = false;
    bool operator==(const Key &) const = default;
    /// 0 for a value that is no number.
    double number() const { return std::holds_alternative<double>(value) ? std::get<double>(value) : 0; }
};

enum class Extrapolation { Hold, Loop, PingPong, Offset, Linear };

/// At least one key, all of one kind, in order of time.
struct KeyedCurve {
    SharedList<Key> keys = {};
    Extrapolation before = Extrapolation::Hold;
    Extrapolation after = Extrapolation::Hold;

    bool operator==(const KeyedCurve &) const = default;
};

struct Formula {
    std::string text;

    bool operator==(const Formula &) const = default;
};

/// Each alternative has a row in curve_kind.h.
using CurveSource = std::variant<KeyedCurve, Wave, Bounce, Noise, Formula>;

struct Curve {
    CurveSource source = {};
    Extras extras = {};
    /// The extras of the `wave`, `bounce` or `noise` object inside.
    Extras sourceExtras = {};

    bool operator==(const Curve &) const = default;

    const KeyedCurve *keyed() const { return std::get_if<KeyedCurve>(&source); }
    ValueKind kind() const
    {
        return keyed() && !keyed()->keys.empty() ? kindOf(keyed()->keys.front().value) : ValueKind::Number;
    }
};

struct SharedCurve {
    CurveId id = {};
    std::string name = {};
    Curve curve = {};

    bool operator==(const SharedCurve &) const = default;
};

} // namespace fliptween
