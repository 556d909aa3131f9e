#include "runtime/playback/key_spline.h"

#include "runtime/motion/basics.h"

namespace fliptween {
namespace {

double numberOf(const Key &key, double Color::*channel)
{
    return std::visit(Overloaded{[](double number) { return number; }, [](bool on) { return on ? 1.0 : 0.0; },
                                 [](FrameId frame) { return static_cast<double>(frame.number); },
                                 [channel](const Color &color) { return color.*channel; }},
                      key.value);
}

Vec2 chord(const SharedList<Key> &keys, std::size_t first, double Color::*channel)
{
    return {keys[first + 1].time - keys[first].time,
            numberOf(keys[first + 1], channel) - numberOf(keys[first], channel)};
}

/// PCHIP: the weighted harmonic mean of the two chords' slopes, and flat at a peak or a jump.
double monotoneSlope(Vec2 before, Vec2 after)
{
    if (before.x < instant || after.x < instant || before.y * after.y <= 0)
        return 0;
    const double weightBefore = 2 * after.x + before.x;
    const double weightAfter = after.x + 2 * before.x;
    return (weightBefore + weightAfter) / (weightBefore * before.x / before.y + weightAfter * after.x / after.y);
}

bool continuesAcrossSeam(const KeyedCurve &curve)
{
    const auto uses = [&](Extrapolation rule) { return curve.before == rule || curve.after == rule; };
    return uses(Extrapolation::Offset)
           || (uses(Extrapolation::Loop) && curve.keys.front().value == curve.keys.back().value);
}

Vec2 fitHandle(std::optional<Vec2> handle, double reach, double slope)
{
    if (!handle)
        return {reach / 3, slope * reach / 3};
    return std::abs(handle->x) > std::abs(reach) ? Vec2{reach, handle->y * reach / handle->x} : *handle;
}

KeyHandles channelHandles(const KeyedCurve &curve, std::size_t index, double Color::*channel)
{
    const std::size_t last = curve.keys.size() - 1;
    if (last == 0)
        return {};
    const Vec2 before = chord(curve.keys, index > 0 ? index - 1 : last - 1, channel);
    const Vec2 after = chord(curve.keys, index < last ? index : 0, channel);
    const bool isEnd = index == 0 || index == last;
    const double slope = isEnd && !continuesAcrossSeam(curve) ? 0 : monotoneSlope(before, after);
    const Key &key = curve.keys[index];
    return {index > 0 ? fitHandle(key.in, -before.x, slope) : Vec2{},
            index < last ? fitHandle(key.out, after.x, slope) : Vec2{}};
}

bool repeats(Extrapolation rule)
{
    return rule != Extrapolation::Hold && rule != Extrapolation::Linear;
}

} // namespace

KeyHandles effectiveHandles(const KeyedCurve &curve, std::size_t index)
{
    return channelHandles(curve, index, &Color::red);
}

KeySpline::KeySpline(const KeyedCurve &curve, double Color::*channel)
    : m_source(curve), m_firstValue(numberOf(curve.keys.front(), channel)),
      m_lastValue(numberOf(curve.keys.back(), channel))
{
    static const Ease hold = ease::Hold{};
    const SharedList<Key> &keys = m_source.keys;
    m_times.reserve(keys.size());
    m_segments.reserve(keys.size() - 1);
    for (const Key &key : keys)
        m_times.push_back(key.time);

    KeyHandles next = channelHandles(curve, 0, channel);
    for (std::size_t i = 0; i + 1 < keys.size(); ++i) {
        const Vec2 out = next.out;
        next = channelHandles(curve, i + 1, channel);
        const double width = std::max(m_times[i + 1] - m_times[i], instant);
        const double from = numberOf(keys[i], channel);
        const double to = numberOf(keys[i + 1], channel);
        const Ease *shape = std::holds_alternative<ease::Handles>(keys[i].ease) ? nullptr : &keys[i].ease;
        m_segments.push_back({out.x / width,
                              1 + next.in.x / width,
                              {from, from + out.y, to + next.in.y, to},
                              isDiscrete(kindOf(keys[i].value)) ? &hold : shape});
    }
}

double KeySpline::inside(double time) const
{
    const auto next = std::upper_bound(m_times.begin() + 1, m_times.end(), time + instant);
    if (next == m_times.end())
        return m_lastValue;
    const double start = *(next - 1);
    const Segment &segment = m_segments[static_cast<std::size_t>(next - m_times.begin()) - 1];
    const double u = (time - start) / (*next - start);
    if (segment.ease)
        return segment.value.p0 + (segment.value.p3 - segment.value.p0) * applyEase(*segment.ease, u);
    return segment.value.at(bezierParameter(segment.x1, segment.x2, u));
}

double KeySpline::slopeAt(End end) const
{
    const std::size_t index = end == End::First ? 0 : m_segments.size() - 1;
    const Segment &segment = m_segments[index];
    const double width = m_times[index + 1] - m_times[index];
    if (width < instant)
        return 0;
    if (segment.ease)
        return easeSlope(*segment.ease, end) * (segment.value.p3 - segment.value.p0) / width;
    const Cubic x{0, segment.x1, segment.x2, 1};
    return (end == End::First ? startSlope(x, segment.value) : endSlope(x, segment.value)) / width;
}

double KeySpline::outside(double time, Extrapolation rule, End end) const
{
    const double held = end == End::First ? m_firstValue : m_lastValue;
    if (rule == Extrapolation::Hold || span() < instant)
        return held;
    if (rule == Extrapolation::Linear)
        return held + slopeAt(end) * (time - (end == End::First ? m_times.front() : m_times.back()));

    const Cycles cycles = splitCycles(time - m_times.front(), span());
    if (rule == Extrapolation::PingPong && cycles.isOdd())
        return inside(m_times.back() - cycles.remainder);
    const double climbed = rule == Extrapolation::Offset ? cycles.count * (m_lastValue - m_firstValue) : 0;
    return climbed + inside(m_times.front() + cycles.remainder);
}

double KeySpline::at(double time) const
{
    if (time < m_times.front() - instant)
        return outside(time, m_source.before, End::First);
    if (time > m_times.back() + instant)
        return outside(time, m_source.after, End::Last);
    return inside(time);
}

bool KeySpline::inOddCycle(double time) const
{
    const bool isEarly = time < m_times.front() - instant;
    if (span() < instant || (!isEarly && time <= m_times.back() + instant))
        return false;
    const bool turns = (isEarly ? m_source.before : m_source.after) == Extrapolation::PingPong;
    return splitCycles(time - m_times.front(), turns ? 2 * span() : span()).isOdd();
}

bool KeySpline::addBreaks(double from, double to, std::size_t most, std::vector<double> &out) const
{
    // Those of the cycle whose key times map to origin + sign × time.
    const auto addCycle = [&](double origin, double sign) {
        const double low = std::min(sign * (from - origin), sign * (to - origin));
        const double high = std::max(sign * (from - origin), sign * (to - origin));
        auto i = static_cast<std::size_t>(std::ranges::lower_bound(m_times, low) - m_times.begin());
        for (i -= i > 0 ? 1 : 0; i < m_times.size() && m_times[i] <= high; ++i) {
            out.push_back(origin + sign * m_times[i]);
            if (const auto *stops = i < m_segments.size() ? std::get_if<ease::Stops>(m_segments[i].ease) : nullptr) {
                for (const ease::Stop &stop : stops->stops)
                    out.push_back(origin + sign * std::lerp(m_times[i], m_times[i + 1], stop.percent / 100));
            }
        }
    };
    addCycle(0, 1);
    if (span() < instant)
        return true;

    const double first = repeats(m_source.before) ? std::floor((from - m_times.front()) / span())
                                                  : std::max(0.0, std::floor((from - m_times.front()) / span()));
    const double last = repeats(m_source.after) ? std::floor((to - m_times.front()) / span())
                                                : std::min(0.0, std::floor((to - m_times.front()) / span()));
    if ((last - first) * static_cast<double>(m_times.size()) > static_cast<double>(most))
        return false;
    for (int i = 0; i <= last - first; ++i) {
        const Cycles cycle{first + i};
        if (cycle.count == 0)
            continue;
        if ((cycle.count < 0 ? m_source.before : m_source.after) == Extrapolation::PingPong && cycle.isOdd())
            addCycle(cycle.count * span() + m_times.front() + m_times.back(), -1);
        else
            addCycle(cycle.count * span(), 1);
    }
    return true;
}

} // namespace fliptween
