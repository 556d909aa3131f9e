#include "authoring/export/godot/tracks/line.h"

#include "runtime/motion/basics.h"

#include <algorithm>

namespace fliptween::godot {
namespace {

Value valueAt(const Segment &segment, double time)
{
    if (segment.isLevel())
        return segment.from;
    return std::lerp(std::get<double>(segment.from), std::get<double>(segment.to),
                     (time - segment.start) / (segment.end - segment.start));
}

} // namespace

void append(Line &line, Segment segment)
{
    if (segment.end - segment.start > instant)
        line.push_back(std::move(segment));
}

void finish(Line &line, double time, double end, const Value &value)
{
    append(line, {time, end, value, value});
    line.push_back({end, end, value, value});
}

Segment reversed(Segment segment)
{
    std::swap(segment.from, segment.to);
    if (segment.transition)
        segment.transition = 1 / *segment.transition;
    if (const auto handles = segment.handles)
        segment.handles = Segment::Handles{{-handles->in.x, handles->in.y}, {-handles->out.x, handles->out.y}};
    return segment;
}

Line withWayBack(const Line &line)
{
    const double period = 2 * line.back().end;
    Line result(line.begin(), line.end() - 1);
    for (auto there = line.rbegin() + 1; there != line.rend(); ++there) {
        result.push_back(reversed(*there));
        result.back().start = period - there->end;
        result.back().end = period - there->start;
    }
    finish(result, period, period, line.front().from);
    return result;
}

Line combined(const Line &line, const Line &steps, const std::function<Value(const Value &, const Value &)> &combine)
{
    Line result;
    auto next = steps.begin() + 1;
    for (const Segment &segment : line) {
        double start = segment.start;
        do {
            while (next != steps.end() && next->start <= start + instant)
                ++next;
            const double end = next != steps.end() && next->start < segment.end - instant ? next->start : segment.end;
            const Value &step = (next - 1)->from;
            result.push_back(
                {start, end, combine(valueAt(segment, start), step), combine(valueAt(segment, end), step)});
            start = end;
        } while (start < segment.end);
    }
    return result;
}

Line clampedToUnit(const Line &line)
{
    Line result;
    for (const Segment &segment : line) {
        const double from = std::get<double>(segment.from);
        const double to = std::get<double>(segment.to);
        const double first = std::clamp(from, 0.0, 1.0);
        const double last = std::clamp(to, 0.0, 1.0);
        if (first == last) {
            result.push_back({segment.start, segment.end, first, last});
            continue;
        }
        const double enters = std::lerp(segment.start, segment.end, (first - from) / (to - from));
        const double leaves = std::lerp(segment.start, segment.end, (last - from) / (to - from));
        append(result, {segment.start, enters, first, first});
        append(result, {enters, leaves, first, last});
        append(result, {leaves, segment.end, last, last});
    }
    return result;
}

} // namespace fliptween::godot
