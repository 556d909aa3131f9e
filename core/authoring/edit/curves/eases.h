#pragma once

#include "runtime/model/curve.h"

#include <QString>

namespace fliptween::edit {

/// The same motion played backwards. A spring and a hold have no reverse, and are returned as they are.
Ease reversedEase(const Ease &ease);

/// The one number that most changes how an ease feels.
struct EaseKnob {
    QString name;
    double value;
    double least;
    double most;
    double step;
};

std::optional<EaseKnob> knobOf(const Ease &ease);
Ease withKnob(Ease ease, double value);

/// The point of a back, elastic, bounce or spring ease that its knob moves most, as
/// (progress, value): its first overshoot or rebound.
std::optional<Vec2> knobPoint(const Ease &ease);
/// The ease whose knob point is nearest to `value`.
Ease withKnobPointAt(const Ease &ease, double value);

/// The segment that starts at key `first`, as a CSS easing: exact where CSS can say it, and
/// otherwise a `linear()` within 0.002. Throws Error if it bends between equal values.
std::string cssEasing(const KeyedCurve &curve, std::size_t first);

} // namespace fliptween::edit
