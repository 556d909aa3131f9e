#include "runtime/compiled/key_spline.h"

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

std::vector<double> timesOf(const KeyedCurve &curve)
{
    std::vector<double> times(curve.keys.size());
    std::ranges::transform(curve.keys, times.begin(), &Key::time);
    return times;
}

/// Of the segment that starts at a key. Null if handles shape it.
const Ease *easeAfter(const Key &key)
{
    static const Ease hold = ease::Hold{};
    if (isDiscrete(kindOf(key.value)))
        return &hold;
    return std::holds_alternative<ease::Handles>(key.ease) ? nullptr : &key.ease;
}

/// A segment by its handles: time as a share of it, and value in the curve's units.
std::pair<Cubic, Cubic> controlsOf(const Key &first, Vec2 out, Vec2 in, const Key &second, double Color::*channel)
{
    const double width = std::max(second.time - first.time, instant);
    const double from = numberOf(first, channel);
    const double to = numberOf(second, channel);
    return {{0, out.x / width, 1 + in.x / width, 1}, {from, from + out.y, to + in.y, to}};
}

double slopeAtEnd(const KeyedCurve &curve, End end, double Color::*channel)
{
    const std::size_t index = end == End::First ? 0 : curve.keys.size() - 2;
    const Vec2 step = chord(curve.keys, index, channel);
    if (step.x < instant)
        return 0;
    if (const Ease *shape = easeAfter(curve.keys[index]))
        return easeSlope(*shape, end) * step.y / step.x;
    const auto [x, y] = controlsOf(curve.keys[index], channelHandles(curve, index, channel).out,
                                   channelHandles(curve, index + 1, channel).in, curve.keys[index + 1], channel);
    return (end == End::First ? startSlope(x, y) : endSlope(x, y)) / step.x;
}

} // namespace

KeyHandles effectiveHandles(const KeyedCurve &curve, std::size_t index)
{
    return channelHandles(curve, index, &Color::red);
}

KeySpline::KeySpline(const KeyedCurve &curve, double Color::*channel)
    : m_source(curve),
      m_table(timesOf(curve), numberOf(curve.keys.front(), channel), numberOf(curve.keys.back(), channel)),
      m_rise(numberOf(curve.keys.back(), channel) - numberOf(curve.keys.front(), channel)),
      m_holds(span() < instant || (curve.before == Extrapolation::Hold && curve.after == Extrapolation::Hold))
{
    const std::vector<Key> &keys = m_source.keys.items();
    KeyHandles next = channelHandles(curve, 0, channel);
    for (std::size_t i = 0; i + 1 < keys.size(); ++i) {
        const Vec2 out = next.out;
        next = channelHandles(curve, i + 1, channel);
        const auto [x, y] = controlsOf(keys[i], out, next.in, keys[i + 1], channel);
        if (const Ease *shape = easeAfter(keys[i]))
            m_table.setEased(i, y.p0, y.p3, *shape);
        else
            m_table.setBezier(i, x.p1, x.p2, y);
    }
    if (!m_holds && curve.before == Extrapolation::Linear)
        m_slopeBefore = slopeAtEnd(curve, End::First, channel);
    if (!m_holds && curve.after == Extrapolation::Linear)
        m_slopeAfter = slopeAtEnd(curve, End::Last, channel);
}

KeySpline::Folded KeySpline::fold(double time) const
{
    const double first = keyTimes().front();
    const double last = keyTimes().back();
    const bool isEarly = time + instant < first;
    const Extrapolation rule = isEarly ? m_source.before : m_source.after;
    if (rule == Extrapolation::Hold || (!isEarly && time <= last + instant))
        return {time};
    if (rule == Extrapolation::Linear)
        return {time, isEarly ? m_slopeBefore * (time - first) : m_slopeAfter * (time - last)};

    const Cycles cycles = splitCycles(time - first, span());
    if (rule == Extrapolation::PingPong && cycles.isOdd())
        return {std::max(first, last - cycles.remainder)};
    return {first + cycles.remainder, rule == Extrapolation::Offset ? cycles.count * m_rise : 0};
}

double KeySpline::extrapolatedAt(double time) const
{
    const Folded folded = fold(time);
    return folded.added + m_table.at(folded.time);
}

double KeySpline::extrapolatedAt(double time, detail::CurveCursor &cursor) const
{
    const Folded folded = fold(time);
    return finiteOrZero(folded.added + m_read(m_table, folded.time, cursor));
}

void KeySpline::sample(std::span<const double> times, std::span<double> values) const
{
    if (m_holds) {
        vectorised::sample(m_table, times, values);
        return;
    }
    vectorised::forEachBlock(times, values, [this](std::span<const double> in, std::span<double> out) {
        vectorised::Block added;
        for (std::size_t i = 0; i < in.size(); ++i) {
            const Folded folded = fold(finiteOrZero(in[i]));
            out[i] = folded.time;
            added[i] = folded.added;
        }
        vectorised::sample(m_table, out, out);
        for (std::size_t i = 0; i < out.size(); ++i)
            out[i] = finiteOrZero(added[i] + out[i]);
    });
}

bool KeySpline::inOddCycle(double time) const
{
    const bool isEarly = time + instant < keyTimes().front();
    if (span() < instant || (!isEarly && time <= keyTimes().back() + instant))
        return false;
    const bool turns = (isEarly ? m_source.before : m_source.after) == Extrapolation::PingPong;
    return splitCycles(time - keyTimes().front(), turns ? 2 * span() : span()).isOdd();
}

bool KeySpline::addBreaks(double from, double to, std::size_t most, std::vector<double> &out) const
{
    // Those of the cycle whose key times map to origin + sign × time.
    const auto addCycle = [&](double origin, double sign) {
        const double low = std::min(sign * (from - origin), sign * (to - origin));
        const double high = std::max(sign * (from - origin), sign * (to - origin));
        auto i = static_cast<std::size_t>(std::ranges::lower_bound(keyTimes(), low) - keyTimes().begin());
        for (i -= i > 0 ? 1 : 0; i < keyTimes().size() && keyTimes()[i] <= high; ++i) {
            out.push_back(origin + sign * keyTimes()[i]);
            const Ease *shape = i + 1 < keyTimes().size() ? easeAfter(m_source.keys[i]) : nullptr;
            if (const auto *stops = std::get_if<ease::Stops>(shape)) {
                for (const ease::Stop &stop : stops->stops)
                    out.push_back(origin + sign * std::lerp(keyTimes()[i], keyTimes()[i + 1], stop.percent / 100));
            }
        }
    };
    addCycle(0, 1);
    if (span() < instant)
        return true;

    const double first = repeats(m_source.before) ? std::floor((from - keyTimes().front()) / span())
                                                  : std::max(0.0, std::floor((from - keyTimes().front()) / span()));
    const double last = repeats(m_source.after) ? std::floor((to - keyTimes().front()) / span())
                                                : std::min(0.0, std::floor((to - keyTimes().front()) / span()));
    if ((last - first) * static_cast<double>(keyTimes().size()) > static_cast<double>(most))
        return false;
    for (int i = 0; i <= last - first; ++i) {
        const Cycles cycle{first + i};
        if (cycle.count == 0)
            continue;
        if ((cycle.count < 0 ? m_source.before : m_source.after) == Extrapolation::PingPong && cycle.isOdd())
            addCycle(cycle.count * span() + keyTimes().front() + keyTimes().back(), -1);
        else
            addCycle(cycle.count * span(), 1);
    }
    return true;
}

} // namespace fliptween
