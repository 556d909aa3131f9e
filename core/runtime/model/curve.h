#pragma once

#include "runtime/model/value_types.h"
#include "runtime/motion/procedural.h"

#include <fliptween/geometry.h>

#include <optional>

namespace fliptween {

/// In the order of `KeyValue`'s alternatives.
enum class ValueKind { Number, Switch, Frame, Color };
using KeyValue = std::variant<double, bool, FrameId, Color>;

inline ValueKind kindOf(const KeyValue &value)
{
    return static_cast<ValueKind>(value.index());
}

inline bool isDiscrete(ValueKind kind)
{
    return kind == ValueKind::Switch || kind == ValueKind::Frame;
}

struct Key {
    KeyId id = {};
    double time = 0;
    KeyValue value = {};
    /// Of the segment that starts here. Discrete values hold whatever it says.
    Ease ease = {};
    /// Handles, as (time, value) from the key; automatic if absent. Only numbers have them.
    std::optional<Vec2> in = {};
    std::optional<Vec2> out = {};
    Extras extras = {};

    bool operator==(const Key &) const = default;
    /// 0 for a value that is no number.
    double number() const { return kindOf(value) == ValueKind::Number ? std::get<double>(value) : 0; }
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

using CurveSource = std::variant<KeyedCurve, Wave, Bounce, Noise, Formula>;

struct Curve {
    CurveSource source = {};
    Extras extras = {};
    /// Those of the `wave`, `bounce` or `noise` object inside.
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
