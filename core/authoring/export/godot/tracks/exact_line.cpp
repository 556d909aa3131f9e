#include "authoring/export/godot/tracks/exact_line.h"

#include "runtime/compiled/key_spline.h"
#include "runtime/motion/basics.h"

namespace fliptween::godot {
namespace {

/// An ease in, as a power of the time, as the Back ease with some overshoot, or as both.
struct EaseIn {
    std::optional<double> power;
    std::optional<double> overshoot;
};

std::optional<EaseIn> easeInOf(ease::Family family)
{
    switch (family) {
    case ease::Family::Quad: return EaseIn{2, -1};
    case ease::Family::Cubic: return EaseIn{3, 0};
    case ease::Family::Quart: return EaseIn{4, {}};
    case ease::Family::Quint: return EaseIn{5, {}};
    case ease::Family::Sine:
    case ease::Family::Expo:
    case ease::Family::Circ: break;
    }
    return std::nullopt;
}

Segment withControls(Segment straight, const ease::CubicBezier &controls)
{
    const double width = straight.end - straight.start;
    const double rise = std::get<double>(straight.to) - std::get<double>(straight.from);
    straight.transition.reset();
    straight.handles = Segment::Handles{{controls.x1 * width, controls.y1 * rise},
                                        {(controls.x2 - 1) * width, (controls.y2 - 1) * rise}};
    return straight;
}

void appendEased(Line &line, Segment straight, ease::Side side, const EaseIn &shape)
{
    const auto easedIn = [&](Segment segment) {
        if (shape.overshoot)
            segment = withControls(segment, {1.0 / 3, 0, 2.0 / 3, -*shape.overshoot / 3});
        segment.transition = shape.power;
        return segment;
    };
    if (side == ease::Side::InOut) {
        Segment half = straight;
        straight.start = half.end = (half.start + half.end) / 2;
        straight.from = half.to = (std::get<double>(half.from) + std::get<double>(half.to)) / 2;
        append(line, easedIn(half));
    }
    append(line, side == ease::Side::In ? easedIn(straight) : reversed(easedIn(reversed(straight))));
}

/// False if Godot has no such ease. `handles` are those of the two keys.
bool appendSegment(Line &line, const Segment &straight, const Ease &ease, const Segment::Handles &handles)
{
    const bool isByHandles = std::holds_alternative<ease::Handles>(ease);
    const bool isFlat = straight.from == straight.to && (!isByHandles || (handles.out.y == 0 && handles.in.y == 0));
    const auto *classic = std::get_if<ease::Classic>(&ease);
    if (isFlat || straight.end - straight.start <= instant || std::holds_alternative<ease::Linear>(ease))
        append(line, straight);
    else if (std::holds_alternative<ease::Hold>(ease))
        append(line, {straight.start, straight.end, straight.from, straight.from});
    else if (isByHandles)
        append(line, {straight.start, straight.end, straight.from, straight.to, {}, handles});
    else if (const auto *controls = std::get_if<ease::CubicBezier>(&ease))
        append(line, withControls(straight, *controls));
    else if (const auto *back = std::get_if<ease::Back>(&ease))
        appendEased(line, straight, back->side, {{}, back->overshoot * (back->side == ease::Side::InOut ? 1.525 : 1)});
    else if (const auto shape = classic ? easeInOf(classic->family) : std::nullopt)
        appendEased(line, straight, classic->side, *shape);
    else
        return false;
    return true;
}

} // namespace

std::optional<Line> exactLine(const Track &track, double duration, double gain, double offset)
{
    const KeyedCurve *curve = track.ownKeys();
    if (!curve || track.follow || track.alternate || track.speed <= 0)
        return std::nullopt;
    // Godot ignores keys outside the animation, and can only hold beyond the first and the last.
    const double first = track.fromCurveTime(curve->keys.front().time);
    const double last = track.fromCurveTime(curve->keys.back().time);
    if (first < -instant || (first > instant && curve->before != Extrapolation::Hold) || last > duration + instant
        || (last < duration - instant && curve->after != Extrapolation::Hold))
        return std::nullopt;

    const auto value = [&](const Key &key) { return offset + gain * key.number(); };
    const auto scaled = [&](Vec2 handle) { return Vec2{handle.x / track.speed, handle.y * gain}; };
    Line line;
    append(line, {0, first, value(curve->keys.front()), value(curve->keys.front())});
    for (std::size_t i = 0; i + 1 < curve->keys.size(); ++i) {
        const Key &from = curve->keys[i];
        const Key &to = curve->keys[i + 1];
        const Segment straight{track.fromCurveTime(from.time), track.fromCurveTime(to.time), value(from), value(to)};
        if (!appendSegment(line, straight, from.ease,
                           {scaled(effectiveHandles(*curve, i).out), scaled(effectiveHandles(*curve, i + 1).in)}))
            return std::nullopt;
    }
    finish(line, last, duration, value(curve->keys.back()));
    return line;
}

} // namespace fliptween::godot
