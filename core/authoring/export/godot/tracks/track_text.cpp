#include "authoring/export/godot/tracks/track_text.h"

namespace fliptween::godot {
namespace {

/// Seconds. Godot fires a key once a step has gone past it, and can lose one that a step ends on.
/// So events stand this far before their round times, and those at 0 this far after.
constexpr double eventLead = 1e-4;

/// Seconds from one key to the next at least. Godot takes times within 1e-5 of their size for the same.
double leastGap(double time)
{
    return 1.5e-5 * std::max(1.0, time);
}

struct ValueKey {
    double time;
    Value value;
    /// 0 holds.
    double transition;
};

/// A jump from a moving value is two keys at one time.
std::vector<ValueKey> valueKeys(const Line &line)
{
    std::vector<ValueKey> keys;
    const Segment *before = nullptr;
    for (const Segment &segment : line) {
        const bool jumps = before && before->to != segment.from;
        if (jumps && !before->isLevel())
            keys.push_back({segment.start, before->to, 0});
        if (!before || jumps || !before->isLevel() || !segment.isLevel())
            keys.push_back({segment.start, segment.from, segment.isLevel() ? 0 : *segment.transition});
        before = &segment;
    }
    return keys;
}

/// Of keys that crowd together, the last keeps its time, and the first arrives just before it and holds.
std::vector<ValueKey> spaced(const std::vector<ValueKey> &keys)
{
    std::vector<ValueKey> backwards;
    bool hasArrival = false;
    for (std::size_t i = keys.size() - 1; i > 0; --i) {
        const double time = std::max(keys[i].time, 2 * leastGap(0));
        const double latest = backwards.empty() ? time : backwards.back().time - leastGap(backwards.back().time);
        if (time <= latest)
            backwards.push_back({time, keys[i].value, keys[i].transition});
        else if (hasArrival)
            backwards.back().value = keys[i].value;
        else
            backwards.push_back({latest, keys[i].value, 0});
        hasArrival = time > latest;
    }
    backwards.push_back({0, keys.front().value, keys.front().transition});
    return {backwards.rbegin(), backwards.rend()};
}

std::string valueTrackKeys(const Line &line, TrackKind kind, const Dialect &dialect)
{
    std::vector<double> times;
    std::vector<double> transitions;
    std::vector<std::string> values;
    for (const ValueKey &key : spaced(valueKeys(line))) {
        times.push_back(key.time);
        transitions.push_back(key.transition);
        values.push_back(literalOf(key.value));
    }
    // Godot 3 sets a discrete key only in passing it, which goes wrong backwards and at a loop's seam.
    const bool isDiscrete = kind == TrackKind::Stepped && dialect.isFour();
    return dictionary({{"times", numbers(dialect.floats, times)},
                       {"transitions", numbers(dialect.floats, transitions)},
                       {"update", isDiscrete ? "1" : "0"},
                       {"values", array(values)}});
}

std::string bezierTrackKeys(const Line &line, const Dialect &dialect)
{
    std::vector<double> times;
    std::vector<double> points;
    std::string modes;
    Vec2 in;
    for (std::size_t i = 0; i < line.size(); ++i) {
        const Segment &segment = line[i];
        const double from = std::get<double>(segment.from);
        const Vec2 third = Vec2{segment.end - segment.start, std::get<double>(segment.to) - from} * (1.0 / 3);
        const Segment::Handles handles = segment.handles.value_or(Segment::Handles{third, third * -1});
        times.push_back(segment.start);
        points.insert(points.end(),
                      {i == 0 ? from : std::get<double>(line[i - 1].to), in.x, in.y, handles.out.x, handles.out.y});
        modes += i == 0 ? "0" : ", 0";
        in = handles.in;
    }
    Fields fields{{"points", numbers(dialect.floats, points)}, {"times", numbers(dialect.floats, times)}};
    if (dialect.isFour())
        fields.emplace(fields.begin(), "handle_modes", "PackedInt32Array(" + modes + ')');
    return dictionary(fields);
}

} // namespace

bool fitsValueTrack(const Line &line)
{
    return std::ranges::all_of(line, [](const Segment &segment) { return segment.transition.has_value(); });
}

bool fitsBezierTrack(const Line &line, bool loops)
{
    for (std::size_t i = 0; i + 1 < line.size(); ++i) {
        const Segment &segment = line[i];
        const bool jumps = segment.to != line[i + 1].from && (!loops || i + 2 < line.size());
        if (jumps || segment.end - segment.start < leastGap(segment.end) || !(segment.handles || segment.isStraight()))
            return false;
    }
    return true;
}

std::string trackKeys(const Line &line, TrackKind kind, const Dialect &dialect)
{
    return kind == TrackKind::Bezier ? bezierTrackKeys(line, dialect) : valueTrackKeys(line, kind, dialect);
}

std::string eventKeys(const std::vector<Marker> &events, std::string_view method, std::string_view animation,
                      const Dialect &dialect)
{
    std::vector<double> times;
    std::vector<std::vector<std::string>> names;
    for (const Marker &event : events) {
        const double time = std::max(event.time - eventLead, eventLead);
        if (times.empty() || time - times.back() >= leastGap(time)) {
            times.push_back(time);
            names.emplace_back();
        }
        names.back().push_back(text(event.name));
    }
    std::vector<std::string> calls;
    calls.reserve(names.size());
    for (const std::vector<std::string> &together : names) {
        std::vector<std::string> arguments{array(together)};
        if (dialect.isFour())
            arguments.insert(arguments.end(), {dialect.symbol(animation), std::to_string(calls.size())});
        calls.push_back(dictionary({{"args", array(arguments)}, {"method", dialect.symbol(method)}}));
    }
    return dictionary({{"times", numbers(dialect.floats, times)},
                       {"transitions", numbers(dialect.floats, std::vector<double>(times.size(), 1))},
                       {"values", array(calls)}});
}

std::string literalOf(const Value &value)
{
    const auto *number = std::get_if<double>(&value);
    return number ? literal(*number) : std::get<std::string>(value);
}

} // namespace fliptween::godot
