#include "authoring/export/baking/polyline.h"

#include "runtime/model/limits.h"

#include <limits>

namespace fliptween::baking {
namespace {

/// The slopes at which a line from one vertex passes near enough to all that were added.
class Cone {
public:
    Cone(const Vertex &apex, double tolerance) : m_apex(apex), m_tolerance(tolerance) {}

    /// Returns whether the line to `vertex` was among them.
    bool add(const Vertex &vertex)
    {
        const double run = vertex.time - m_apex.time;
        bool isInside = true;
        for (std::size_t c = 0; c < m_low.size(); ++c) {
            const double rise = vertex.value[c] - m_apex.value[c];
            isInside = isInside && rise / run >= m_low[c] && rise / run <= m_high[c];
            m_low[c] = std::max(m_low[c], (rise - m_tolerance) / run);
            m_high[c] = std::min(m_high[c], (rise + m_tolerance) / run);
        }
        return isInside;
    }

private:
    static constexpr double steepest = std::numeric_limits<double>::infinity();
    Vertex m_apex;
    double m_tolerance;
    Value m_low{-steepest, -steepest, -steepest};
    Value m_high{steepest, steepest, steepest};
};

/// For a vertex that is not the first.
bool mustStay(const Polyline &line, std::size_t i)
{
    if (i + 1 == line.size() || line[i].time == line[i - 1].time || line[i].time == line[i + 1].time)
        return true;
    return (line[i].value == line[i - 1].value) != (line[i].value == line[i + 1].value);
}

/// The farthest vertex that one straight line from `start` can go to.
std::size_t farthestReach(const Polyline &line, std::size_t start, double tolerance)
{
    std::size_t best = start + 1;
    if (mustStay(line, best))
        return best;
    Cone cone(line[start], tolerance);
    // Looks past a miss only as far again as it has come, which keeps the whole linear.
    for (std::size_t i = best; i - best <= best - start + 8; ++i) {
        if (cone.add(line[i]))
            best = i;
        if (mustStay(line, i))
            break;
    }
    return best;
}

/// The vertices at the instant `time`, or one made for it.
std::pair<Value, Value> sidesAt(const Polyline &line, double time)
{
    const auto first = std::ranges::lower_bound(line, time - instant, {}, &Vertex::time);
    const auto past = std::ranges::upper_bound(line, time + instant, {}, &Vertex::time);
    if (first != past)
        return {first->value, (past - 1)->value};
    const Value value = past == line.begin() ? line.front().value
                        : past == line.end() ? line.back().value
                                             : mix(*(past - 1), *past, time);
    return {value, value};
}

/// Appends what `line` shows from `from` to `to` when it is `lag` seconds late.
void appendDelayed(const Polyline &line, double lag, double from, double to, Polyline &out)
{
    out.push_back({from, sidesAt(line, from - lag).second});
    for (const Vertex &vertex : line) {
        if (vertex.time > from - lag + instant && vertex.time < to - lag - instant)
            out.push_back({vertex.time + lag, vertex.value});
    }
    const auto [arriving, leaving] = sidesAt(line, to - lag);
    out.push_back({to, arriving});
    out.push_back({to, leaving});
}

/// `perUnit` is a power of ten. Dividing by it gives the number that reads shortest.
double roundedTo(double value, double perUnit)
{
    return std::abs(value * perUnit) < 1e15 ? std::round(value * perUnit) / perUnit + 0.0 : value;
}

KeyValue toKeyValue(const Value &value, ValueKind kind, double perUnit)
{
    const auto byte = [&](std::size_t c) { return std::round(std::clamp(value[c], 0.0, 1.0) * 255) / 255; };
    switch (kind) {
    case ValueKind::Switch: return value[0] >= 0.5;
    case ValueKind::Frame: return FrameId{static_cast<std::uint32_t>(value[0])};
    case ValueKind::Color: return Color{byte(0), byte(1), byte(2)};
    case ValueKind::Number: return std::clamp(roundedTo(value[0], perUnit), -limits::magnitude, limits::magnitude);
    }
    return {};
}

} // namespace

Value toValue(const KeyValue &value)
{
    return std::visit(Overloaded{[](double number) { return Value{number}; },
                                 [](bool on) { return Value{on ? 1.0 : 0.0}; },
                                 [](FrameId frame) { return Value{static_cast<double>(frame.number)}; },
                                 [](const Color &color) { return Value{color.red, color.green, color.blue}; }},
                      value);
}

double distance(const Value &a, const Value &b)
{
    return std::max({std::abs(a[0] - b[0]), std::abs(a[1] - b[1]), std::abs(a[2] - b[2])});
}

Value mix(const Vertex &from, const Vertex &to, double time)
{
    const double share = (time - from.time) / (to.time - from.time);
    Value value = from.value;
    for (std::size_t c = 0; c < value.size(); ++c)
        value[c] += share * (to.value[c] - from.value[c]);
    return value;
}

Polyline simplified(const Polyline &line, double tolerance)
{
    Polyline out{line.front()};
    for (std::size_t i = 0; i + 1 < line.size();) {
        i = farthestReach(line, i, tolerance);
        out.push_back(line[i]);
    }
    return out;
}

void dropJumpAtEnd(Polyline &line)
{
    while (line.size() > 1 && line[line.size() - 2].time == line.back().time)
        line.pop_back();
}

Polyline thereAndBack(const Polyline &line)
{
    const double period = 2 * line.back().time;
    Polyline out = line;
    for (std::size_t i = line.size(); i-- > 0;) {
        // On the way back, the instant of a jump belongs to the value that is being left.
        const bool jumps = i > 0 && line[i - 1].time == line[i].time;
        const double time = period - line[i].time + (jumps ? justAfter : 0);
        out.push_back({std::clamp(time, out.back().time, period), line[i].value});
    }
    return out;
}

Polyline delayed(const Polyline &line, double lag, bool repeats)
{
    const double span = line.back().time;
    const double shift = repeats ? splitCycles(lag, span).remainder : lag;
    if (std::abs(shift) <= instant)
        return line;
    Polyline out;
    if (repeats)
        appendDelayed(line, shift - span, 0, shift, out);
    appendDelayed(line, shift, repeats ? shift : 0, span, out);
    return out;
}

Polyline sum(const Polyline &a, const Polyline &b)
{
    Polyline corners;
    std::ranges::merge(a, b, std::back_inserter(corners), {}, &Vertex::time, &Vertex::time);
    const auto plus = [](const Value &p, const Value &q) { return Value{p[0] + q[0], p[1] + q[1], p[2] + q[2]}; };
    Polyline out;
    for (const Vertex &corner : corners) {
        if (!out.empty() && corner.time <= out.back().time + instant)
            continue;
        const auto ofA = sidesAt(a, corner.time);
        const auto ofB = sidesAt(b, corner.time);
        out.push_back({corner.time, plus(ofA.first, ofB.first)});
        out.push_back({corner.time, plus(ofA.second, ofB.second)});
    }
    return out;
}

std::vector<Key> toKeys(const Polyline &line, ValueKind kind, double rounding)
{
    const double perUnit = std::pow(10, std::clamp(std::ceil(-std::log10(2 * rounding)), 0.0, 22.0));
    std::vector<Key> keys;
    const auto add = [&](double time, const KeyValue &value) { keys.push_back({{}, time, value, ease::Hold{}}); };
    for (std::size_t first = 0, last = 0; first < line.size(); first = ++last) {
        while (last + 1 < line.size() && line[last + 1].time <= line[first].time + instant)
            ++last;
        const double time = std::min(roundedTo(line[first].time, 10 / instant), line.back().time);
        const KeyValue arriving = toKeyValue(line[first].value, kind, perUnit);
        const KeyValue leaving = toKeyValue(line[last].value, kind, perUnit);
        if (keys.empty()) {
            add(time, arriving);
        } else if (!isDiscrete(kind) && arriving != keys.back().value) {
            keys.back().ease = ease::Linear{};
            add(time, arriving);
        } else {
            // The stretch is level, so a key in the middle of it says nothing.
            if (keys.size() > 1 && keys[keys.size() - 2].value == keys.back().value)
                keys.pop_back();
            add(time, leaving);
        }
        if (leaving != keys.back().value)
            add(time, leaving);
    }
    return keys;
}

} // namespace fliptween::baking
