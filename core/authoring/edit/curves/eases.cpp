#include "authoring/edit/curves/eases.h"

#include "authoring/edit/curves/handles.h"
#include "authoring/edit/rounding.h"
#include "authoring/files/text.h"
#include "runtime/motion/basics.h"

namespace fliptween::edit {
namespace {

/// It takes this many samples because a circular ease ends vertically.
constexpr int samplesPerEase = 100'000;

double roundedTo(double value, double steps)
{
    return std::round(value * steps) / steps;
}

/// Douglas-Peucker: adds the stops after sample `from`, up to and including `to`.
void addStops(const std::vector<double> &samples, int from, int to, std::vector<ease::Stop> &stops)
{
    const auto at = [&](int i) { return samples[static_cast<std::size_t>(i)]; };
    int worst = from;
    double error = 0.0015;
    for (int i = from + 1; i < to; ++i) {
        const double off = std::abs(at(i) - std::lerp(at(from), at(to), static_cast<double>(i - from) / (to - from)));
        if (off > error) {
            error = off;
            worst = i;
        }
    }
    if (worst == from) {
        stops.push_back({roundedTo(at(to), 1e4), roundedTo(100.0 * to / samplesPerEase, 1000)});
    } else {
        addStops(samples, from, worst, stops);
        addStops(samples, worst, to, stops);
    }
}

} // namespace

Ease reversedEase(const Ease &ease)
{
    return std::visit(Overloaded{[](const ease::CubicBezier &e) -> Ease {
                                     return ease::CubicBezier{snapToDecimal(1 - e.x2), snapToDecimal(1 - e.y2),
                                                              snapToDecimal(1 - e.x1), snapToDecimal(1 - e.y1)};
                                 },
                                 [](ease::Steps e) -> Ease {
                                     if (e.jump == ease::Jump::Start || e.jump == ease::Jump::End)
                                         e.jump = e.jump == ease::Jump::Start ? ease::Jump::End : ease::Jump::Start;
                                     return e;
                                 },
                                 [](ease::Stops e) -> Ease {
                                     std::ranges::reverse(e.stops);
                                     for (ease::Stop &stop : e.stops)
                                         stop = {snapToDecimal(1 - stop.value), snapToDecimal(100 - stop.percent)};
                                     return e;
                                 },
                                 [](auto e) -> Ease {
                                     if constexpr (requires { e.side; }) {
                                         if (e.side != ease::Side::InOut)
                                             e.side = e.side == ease::Side::In ? ease::Side::Out : ease::Side::In;
                                     }
                                     return e;
                                 }},
                      ease);
}

std::optional<EaseKnob> knobOf(const Ease &ease)
{
    using Knob = std::optional<EaseKnob>;
    return std::visit(
        Overloaded{
            [](const ease::Back &e) -> Knob { return EaseKnob{Text::tr("Overshoot"), e.overshoot, 0, 8, 0.05}; },
            [](const ease::Elastic &e) -> Knob { return EaseKnob{Text::tr("Amplitude"), e.amplitude, 1, 4, 0.02}; },
            [](const ease::Bounce &e) -> Knob { return EaseKnob{Text::tr("Rebound"), e.restitution, 0, 0.95, 0.01}; },
            [](const ease::Spring &e) -> Knob { return EaseKnob{Text::tr("Bounce"), e.bounce, 0, 0.95, 0.01}; },
            [](const ease::Steps &e) -> Knob {
                return EaseKnob{Text::tr("Steps"), static_cast<double>(e.count), 2, 24, 1};
            },
            [](const auto &) -> Knob { return std::nullopt; }},
        ease);
}

Ease withKnob(Ease ease, double value)
{
    if (const auto knob = knobOf(ease))
        value = std::clamp(snapToDecimal(value), knob->least, knob->most);
    std::visit(Overloaded{[&](ease::Back &e) { e.overshoot = value; }, [&](ease::Elastic &e) { e.amplitude = value; },
                          [&](ease::Bounce &e) { e.restitution = value; }, [&](ease::Spring &e) { e.bounce = value; },
                          [&](ease::Steps &e) { e.count = static_cast<int>(std::lround(value)); }, [](auto &) {}},
               ease);
    return ease;
}

std::optional<Vec2> knobPoint(const Ease &ease)
{
    if (!knobOf(ease) || std::holds_alternative<ease::Steps>(ease))
        return std::nullopt;
    if (const auto *bounce = std::get_if<ease::Bounce>(&ease)) {
        double total = 1;
        for (int i = 1; i <= bounce->count; ++i)
            total += 2 * std::pow(bounce->restitution, i);
        const double apex = (1 + bounce->restitution) / total;
        const double u = bounce->side == ease::Side::In    ? 1 - apex
                         : bounce->side == ease::Side::Out ? apex
                                                           : (1 + apex) / 2;
        return Vec2{u, applyEase(ease, u)};
    }
    // The farthest outside [0, 1]; of an in-out ease's two, the later.
    Vec2 point{0.5, applyEase(ease, 0.5)};
    double farthest = 1e-4;
    for (int i = 1; i < 200; ++i) {
        const double value = applyEase(ease, i / 200.0);
        if (const double outside = std::max(value - 1, -value - 1e-9); outside > farthest) {
            farthest = outside;
            point = {i / 200.0, value};
        }
    }
    return point;
}

Ease withKnobPointAt(const Ease &ease, double value)
{
    const auto knob = knobOf(ease);
    Ease best = ease;
    if (!knob || !knobPoint(ease))
        return best;
    for (int i = 0; knob->least + i * knob->step <= knob->most + instant; ++i) {
        const Ease candidate = withKnob(ease, knob->least + i * knob->step);
        if (i == 0 || std::abs(knobPoint(candidate)->y - value) < std::abs(knobPoint(best)->y - value))
            best = candidate;
    }
    return best;
}

std::string cssEasing(const KeyedCurve &curve, std::size_t first)
{
    const Key &from = curve.keys[first];
    if (std::holds_alternative<ease::Hold>(from.ease))
        return "step-end";
    if (std::holds_alternative<ease::Handles>(from.ease)) {
        const auto handles = segmentHandles(curve, first);
        if (!handles)
            return easeText(ease::CubicBezier{0.3333, 0, 0.6667, 1});
        const Vec2 size{curve.keys[first + 1].time - from.time, curve.keys[first + 1].number() - from.number()};
        if (size.y == 0 && (handles->out.y != 0 || handles->in.y != 0))
            fail(Text::tr("CSS cannot bend a segment between two equal values."));
        const auto share = [](double part, double whole, double base) {
            return roundedTo(base + (whole == 0 ? 0 : part / whole), 1e4);
        };
        return easeText(ease::CubicBezier{share(handles->out.x, size.x, 0), share(handles->out.y, size.y, 0),
                                          share(handles->in.x, size.x, 1), share(handles->in.y, size.y, 1)});
    }
    const bool isCss =
        std::holds_alternative<ease::Linear>(from.ease) || std::holds_alternative<ease::CubicBezier>(from.ease)
        || std::holds_alternative<ease::Steps>(from.ease) || std::holds_alternative<ease::Stops>(from.ease);
    if (isCss)
        return easeText(from.ease);
    ease::Stops sampled{{{0, 0}}};
    std::vector<double> samples;
    for (int i = 0; i <= samplesPerEase; ++i)
        samples.push_back(applyEase(from.ease, static_cast<double>(i) / samplesPerEase));
    addStops(samples, 0, samplesPerEase, sampled.stops);
    return easeText(sampled);
}

} // namespace fliptween::edit
