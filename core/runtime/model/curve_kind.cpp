#include "runtime/model/curve_kind.h"

#include <charconv>

namespace fliptween {
namespace {

Bounce startingBounce(double duration, double amplitude)
{
    // A ball that keeps 60% of its speed rests after four times its first fall, so that fall gets a quarter.
    const double height = 2 * std::abs(amplitude);
    const double gravity = std::max(1.0, std::round(32 * height / (duration * duration)));
    return {height, gravity, 0.6, std::round(std::sqrt(2 * gravity * height)) / 10};
}

Formula startingFormula(double duration)
{
    std::array<char, 32> text{};
    char *end = std::to_chars(text.data(), text.data() + text.size(), duration, std::chars_format::general, 6).ptr;
    return {std::string("sin(2*pi*t/").append(text.data(), end).append(")")};
}

} // namespace

CurveKind curveKindOf(const Curve &curve)
{
    return std::visit(
        Overloaded{[](const KeyedCurve &) { return CurveKind::Keys; }, [](const Wave &) { return CurveKind::Wave; },
                   [](const Bounce &) { return CurveKind::Bounce; }, [](const Noise &) { return CurveKind::Noise; },
                   [](const Formula &) { return CurveKind::Formula; }},
        curve.source);
}

CurveSource startingCurve(CurveKind kind, double duration, double amplitude)
{
    switch (kind) {
    case CurveKind::Keys: return KeyedCurve{std::vector<Key>{{{}, 0, 0.0}, {{}, duration, 1.0}}};
    case CurveKind::Wave: return Wave{WaveShape::Sine, duration};
    case CurveKind::Bounce: return startingBounce(duration, amplitude);
    case CurveKind::Noise: return Noise{1, 4};
    case CurveKind::Formula: return startingFormula(duration);
    }
    return {};
}

} // namespace fliptween
