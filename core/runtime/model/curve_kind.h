#pragma once

#include "runtime/model/curve.h"
#include "runtime/model/enum_values.h"

#include <string_view>

namespace fliptween {

/// One for each alternative of `CurveSource`, in the order that menus list them.
enum class CurveKind { Keys, Wave, Bounce, Noise, Formula };

struct CurveKindInfo {
    /// The key that holds it in a file's curve object.
    std::string_view name;
    /// On screen.
    const char *label;
    /// Whether `startingCurve` already has the amplitude's size. Otherwise the track's gain gives it that size.
    bool hasAmplitude;
    /// The format version that brought it.
    int since;
};

/// The table of curve kinds.
constexpr CurveKindInfo infoOf(CurveKind kind)
{
    switch (kind) {
    case CurveKind::Keys: return {"keys", "Keys", false, 1};
    case CurveKind::Wave: return {"wave", "Wave", false, 1};
    case CurveKind::Bounce: return {"bounce", "Bounce", true, 1};
    case CurveKind::Noise: return {"noise", "Noise", false, 1};
    case CurveKind::Formula: return {"formula", "Formula", false, 1};
    }
    return {};
}

constexpr std::string_view nameOf(CurveKind kind)
{
    return infoOf(kind).name;
}

inline constexpr auto allCurveKinds = enumValues<CurveKind>();
static_assert(allCurveKinds.size() == std::variant_size_v<CurveSource>, "Each kind of curve needs a row.");

CurveKind curveKindOf(const Curve &curve);

/// A curve of numbers that moves visibly within `duration` seconds, which is above 0. Its keys have no ids.
CurveSource startingCurve(CurveKind kind, double duration, double amplitude);

} // namespace fliptween
