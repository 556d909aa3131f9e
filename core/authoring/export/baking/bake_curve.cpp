#include "authoring/export/baking/bake_curve.h"

#include "authoring/files/text.h"
#include "runtime/vector/kernels.h"

namespace fliptween::baking {
namespace {

/// The part of a curve that is baked, and what stands for the rest.
struct Extent {
    double from = 0;
    double to = 0;
    Extrapolation before = Extrapolation::Hold;
    Extrapolation after = Extrapolation::Hold;
    bool isCutShort = false;
};

Extent extentOf(const Curve &curve, double horizon)
{
    using enum Extrapolation;
    const auto ofBall = [&](const Bounce &ball) {
        if (std::isinf(ball.impactCount()))
            return Extent{0, 2 * ball.impactTime(0), Hold, Loop};
        const double rests = ball.impactCount() == 0 ? 0 : ball.impactTime(ball.impactCount() - 1);
        // A lively ball may go on for hours. It is stopped on the ground.
        const double last = std::max(ball.lastImpact(horizon) + 1, 1000.0);
        return last < ball.impactCount() - 1 ? Extent{0, ball.impactTime(last), Hold, Hold, true} : Extent{0, rests};
    };
    return std::visit(Overloaded{[](const KeyedCurve &keyed) {
                                     return Extent{keyed.keys.front().time, keyed.keys.back().time, keyed.before,
                                                   keyed.after};
                                 },
                                 [](const Wave &wave) { return Extent{0, wave.period, Loop, Loop}; }, ofBall,
                                 [&](const Noise &) { return Extent{0, horizon, PingPong, PingPong, true}; },
                                 [&](const Formula &) { return Extent{0, horizon, Hold, Hold, true}; }},
                      curve.source);
}

/// A curve's unit is not known, and games scale it. So a small one is baked as if it spanned 100 pixels.
double curveTolerance(const Function &function, const std::vector<double> &breaks, Context &context)
{
    double low = function(breaks.front())[0];
    double high = low;
    for (std::size_t i = 1; i < breaks.size(); ++i) {
        for (const double share : {0.29, 0.5, 1.0}) {
            const double value = function(std::lerp(breaks[i - 1], breaks[i], share))[0];
            low = std::min(low, value);
            high = std::max(high, value);
        }
    }
    const double range = high > low ? high - low : 1;
    const double finest = range * context.tolerance * 1e-6;
    if (finest > context.tolerance) {
        context.warnings << Text::tr("%1 spans so wide a range that it is baked only to within %2.")
                                .arg(context.subject, QString::number(finest));
    }
    return std::max({context.tolerance * std::min(1.0, range / 100), finest, 1e-12});
}

/// Makes the segment at one end as steep as `slope`, for `linear` to go on from, by a key just inside it.
void setEndSlope(std::vector<Key> &keys, End end, double slope)
{
    if (keys.size() < 2)
        return;
    const std::size_t segment = end == End::First ? 0 : keys.size() - 2;
    const Key outer = end == End::First ? keys.front() : keys.back();
    const double width = keys[segment + 1].time - keys[segment].time;
    const bool isLine = std::holds_alternative<ease::Linear>(keys[segment].ease);
    const double present = isLine ? (keys[segment + 1].number() - keys[segment].number()) / width : 0;
    if (width < 4 * justAfter || std::abs(present - slope) <= 1e-12 * std::abs(slope))
        return;
    const double step = std::max(width * 1e-4, justAfter) * (end == End::First ? 1 : -1);
    Key inner{{}, outer.time + step, outer.number() + slope * step, ease::Linear{}};
    if (end == End::First)
        std::swap(inner.ease, keys.front().ease);
    keys.insert(keys.begin() + static_cast<std::ptrdiff_t>(segment) + 1, inner);
}

} // namespace

Curve bakeCurve(const Curve &curve, double horizon, Project &project, Context &context)
{
    const Vec2 stage = PixelPair{project.stage.width, project.stage.height}.toVec2();
    const auto channel = [&](double Color::*which) {
        return Signal(std::make_shared<detail::CompiledCurve>(curve, stage, which), {});
    };
    const ValueKind kind = curve.kind();
    const Signal first = channel(&Color::red);
    Function function = [&](double time) { return Value{first.at(time)}; };
    Sampler sampler = [&](std::span<const double> times, std::span<Value> values) {
        vectorised::Block block;
        const auto numbers = std::span(block).first(times.size());
        first.sample(times, numbers);
        std::ranges::transform(numbers, values.begin(), [](double number) { return Value{number}; });
    };
    if (kind == ValueKind::Color) {
        sampler = {};
        function = [&, green = channel(&Color::green), blue = channel(&Color::blue)](double time) {
            const auto unit = [&](const Signal &signal) { return std::clamp(signal.at(time), 0.0, 1.0); };
            return Value{unit(first), unit(green), unit(blue)};
        };
    }

    const Extent extent = extentOf(curve, horizon);
    if (extent.isCutShort) {
        context.warnings << Text::tr("%1 has no known end or period, so a game can read only its first %2 seconds.")
                                .arg(context.subject, QString::number(extent.to));
    }
    std::vector<double> breaks;
    addBreaks(first, curve, {}, extent.from, extent.to, context, breaks);
    const double tolerance = kind == ValueKind::Number  ? curveTolerance(function, breaks, context)
                             : kind == ValueKind::Color ? colorTolerance(context.tolerance)
                                                        : 1e-6;
    Polyline line = fit(function, std::move(breaks), tolerance, context, sampler);
    if (const KeyedCurve *keyed = curve.keyed()) // It holds before a jump at the very start.
        line.insert(line.begin(), {extent.from, toValue(keyed->keys.front().value)});

    std::vector<Key> keys = toKeys(line, kind, roundingFor(tolerance));
    // The ends are exact, as repeating them would add up any rounding.
    for (Key &key : keys)
        key.time = key.time <= extent.from + instant ? extent.from
                   : key.time >= extent.to - instant ? extent.to
                                                     : key.time;
    if (curve.keyed()) {
        keys.front().value = curve.keyed()->keys.front().value;
        keys.back().value = curve.keyed()->keys.back().value;
    }
    if (extent.before == Extrapolation::Linear)
        setEndSlope(keys, End::First, keys.front().number() - first.at(extent.from - 1));
    if (extent.after == Extrapolation::Linear)
        setEndSlope(keys, End::Last, first.at(extent.to + 1) - keys.back().number());

    KeyedCurve baked = context.adopt(std::move(keys), project);
    baked.before = extent.before;
    baked.after = extent.after;
    return {std::move(baked), curve.extras};
}

} // namespace fliptween::baking
