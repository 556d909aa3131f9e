#include "authoring/export/web/native_curves.h"

#include "authoring/edit/curves/eases.h"
#include "authoring/edit/curves/handles.h"
#include "authoring/export/web/web_text.h"

// Eases are proposed from the tracks, and then held against the motion itself. So a gain, a sum of
// tracks or a stretch keeps an ease wherever the result still has its shape.

namespace fliptween::web {
namespace {

/// Seconds from the end of a stretch at which the motion is safely inside it.
constexpr double inset = 4 * instant;
/// A track with more pieces than this is baked.
constexpr std::size_t mostPieces = 100'000;
/// Of the tolerance. Only the rounding of numbers may part an ease from the motion.
constexpr double exactShare = 1.0 / 16;

struct Stretch {
    Key from;
    Key to;
};

ease::CubicBezier shortBezier(double x1, double y1, double x2, double y2)
{
    return {rounded(x1), rounded(y1), rounded(x2), rounded(y2)};
}

/// The ease of the segment that a track plays at `time`, with handles as a cubic-bezier().
Ease easeAt(const NumberMotion::Source &source, double time)
{
    if (const auto *wave = std::get_if<Wave>(&source.curve->source))
        return wave->ease;
    const KeyedCurve *curve = source.curve->keyed();
    const double span = curve ? curve->keys.back().time - curve->keys.front().time : 0;
    if (span <= instant)
        return ease::Linear{};
    const SharedList<Key> &keys = curve->keys;
    const Cycles cycles = splitCycles(source.track->toCurveTime(time) - keys.front().time, span);
    const bool isBack = cycles.isOdd() && (cycles.count < 0 ? curve->before : curve->after) == Extrapolation::PingPong;
    const double inside = isBack ? keys.back().time - cycles.remainder : keys.front().time + cycles.remainder;
    const auto next = std::ranges::upper_bound(keys.begin() + 1, keys.end() - 1, inside, {}, &Key::time);

    const Key &key = *(next - 1);
    const Vec2 size{next->time - key.time, next->number() - key.number()};
    const auto handles = edit::segmentHandles(*curve, static_cast<std::size_t>(next - keys.begin()) - 1);
    if (!handles || size.y == 0)
        return key.ease;
    return shortBezier(handles->out.x / size.x, handles->out.y / size.y, 1 + handles->in.x / size.x,
                       1 + handles->in.y / size.y);
}

/// Where the tracks' segments, cycles and rebounds begin and end.
std::vector<double> jointsOf(const NumberMotion &motion)
{
    std::vector<double> joints{0, motion.duration};
    for (const NumberMotion::Source &source : motion.sources) {
        if (std::holds_alternative<Formula>(source.curve->source))
            continue;
        const auto *wave = std::get_if<Wave>(&source.curve->source);
        for (const double time :
             source.signal->breaks(0, motion.duration, mostPieces).value_or(std::vector<double>())) {
            const bool isMidSaw =
                wave && wave->shape == WaveShape::Saw
                && splitCycles(source.track->toCurveTime(time), wave->period).remainder > wave->period / 4;
            if (!isMidSaw)
                joints.push_back(time);
        }
    }
    std::ranges::sort(joints);
    return joints;
}

class CurveFinder {
public:
    CurveFinder(const NumberMotion &motion, Dialect dialect, baking::Context &context)
        : m_motion(motion), m_dialect(dialect), m_context(context)
    {}

    std::vector<Key> run()
    {
        const std::vector<double> joints = jointsOf(m_motion);
        for (std::size_t i = 1; i < joints.size(); ++i) {
            m_context.progress.report(0, 0);
            // Halves, for an ease that goes in and out, and for an arc between equal values.
            const double middle = (joints[i - 1] + joints[i]) / 2;
            if (!tryStretch(joints[i - 1], joints[i])) {
                tryStretch(joints[i - 1], middle);
                tryStretch(middle, joints[i]);
            }
        }
        bakeUpTo(m_motion.duration);
        append(keyOf(m_motion.duration, m_motion.at(m_motion.duration)));
        // A value may last only for the first instant, and yet a late copy waits on it.
        if (const Key start = keyOf(0, m_motion.at(0));
            m_keys.size() > 1 && std::abs(start.number() - m_keys.front().number()) > m_motion.tolerance / 2) {
            m_keys.front().time = baking::justAfter;
            m_keys.insert(m_keys.begin(), start);
        }
        return std::move(m_keys);
    }

private:
    std::span<const double> bendsInside(double from, double to) const
    {
        const auto first = std::ranges::upper_bound(m_motion.bends, from + inset);
        return {first, std::lower_bound(first, m_motion.bends.end(), to - inset)};
    }

    /// Rounded as baked keys are.
    Key keyOf(double time, double value) const
    {
        return baking::toKeys({{time, {value}}}, ValueKind::Number, baking::roundingFor(m_motion.tolerance)).front();
    }

    /// The ease of the one cubic in time that meets the motion at both ends and at the thirds.
    Ease cubicThrough(double from, double to) const
    {
        const double start = m_motion.at(from + inset);
        const double change = m_motion.at(to - inset) - start;
        const auto share = [&](double u) {
            return finiteOrZero((m_motion.at(std::lerp(from, to, u)) - start) / change);
        };
        const double early = share(1.0 / 3);
        const double late = share(2.0 / 3);
        return shortBezier(1.0 / 3, (18 * early - 9 * late + 2) / 6, 2.0 / 3, (18 * late - 9 * early - 5) / 6);
    }

    bool isNative(const Ease &ease) const
    {
        const auto *bezier = std::get_if<ease::CubicBezier>(&ease);
        if (m_dialect == Dialect::Css)
            return bezier || std::holds_alternative<ease::Steps>(ease);
        // A browser drops an animation whose keySplines overshoot.
        return bezier && std::min(bezier->y1, bezier->y2) >= 0 && std::max(bezier->y1, bezier->y2) <= 1;
    }

    /// Absent unless the ease reproduces the motion.
    std::optional<Stretch> eased(const Ease &ease, double from, double to) const
    {
        // Steps may leave their first value at once, and reach their last only at the end.
        const bool isStepped = std::holds_alternative<ease::Steps>(ease);
        const double low = isStepped ? applyEase(ease, 0) : 0;
        const double high = isStepped ? applyEase(ease, 1 - 1e-7) : 1;
        const double change = (m_motion.at(to - inset) - m_motion.at(from + inset)) / (high - low);
        const double start = m_motion.at(from + inset) - change * low;
        if (!std::isfinite(change))
            return std::nullopt;
        Stretch stretch{keyOf(from, start), keyOf(to, start + change)};
        stretch.from.ease = ease;

        const double first = stretch.from.number();
        const double last = stretch.to.number();
        const auto agrees = [&](double u) {
            const double value = first + (last - first) * applyEase(ease, u);
            return std::abs(value - m_motion.at(std::lerp(from, to, u))) <= m_motion.tolerance * exactShare;
        };
        if (first == last || (m_motion.isShare && (std::min(first, last) < 0 || std::max(first, last) > 1))
            || !std::ranges::all_of(std::array{0.0419, 0.2113, 0.4271, 0.5839, 0.8017, 0.9587}, agrees))
            return std::nullopt;
        double before = from;
        for (const double bend : bendsInside(from, to)) {
            if (bend - before > inset && !agrees(((before + bend) / 2 - from) / (to - from)))
                return std::nullopt;
            before = bend;
        }
        return stretch;
    }

    bool tryStretch(double from, double to)
    {
        if (bendsInside(from, to).empty())
            return false;
        std::vector<Ease> proposals;
        for (const NumberMotion::Source &source : m_motion.sources) {
            proposals.push_back(easeAt(source, (from + to) / 2));
            proposals.push_back(edit::reversedEase(proposals.back()));
        }
        proposals.push_back(cubicThrough(from, to));
        for (const Ease &ease : proposals) {
            if (const auto stretch = isNative(ease) ? eased(ease, from, to) : std::nullopt) {
                bakeUpTo(from);
                append(stretch->from);
                append(stretch->to);
                return true;
            }
        }
        return false;
    }

    void bakeUpTo(double to)
    {
        const double from = m_keys.empty() ? 0 : m_keys.back().time;
        if (to - from <= instant)
            return;
        const std::span<const double> inside = bendsInside(from, to);
        std::vector<double> breaks(inside.begin(), inside.end());
        breaks.insert(breaks.end(), {from, to});
        const auto function = [&](double time) { return baking::Value{m_motion.at(time)}; };
        const baking::Polyline line = baking::fit(function, std::move(breaks), m_motion.tolerance, m_context);
        for (const Key &key : baking::toKeys(line, ValueKind::Number, baking::roundingFor(m_motion.tolerance)))
            append(key);
    }

    /// Keeps no more at one time than the key arrived at and the key left from.
    void append(Key key)
    {
        if (!m_keys.empty() && key.time - m_keys.back().time <= instant) {
            key.time = m_keys.back().time;
            if (m_keys.size() == 1 || m_keys[m_keys.size() - 2].time == key.time)
                m_keys.pop_back();
            if (!m_keys.empty() && m_keys.back().value == key.value)
                m_keys.pop_back();
        }
        m_keys.push_back(std::move(key));
    }

    const NumberMotion &m_motion;
    Dialect m_dialect;
    baking::Context &m_context;
    std::vector<Key> m_keys;
};

} // namespace

std::vector<Key> nativeKeys(const NumberMotion &motion, Dialect dialect, baking::Context &context)
{
    return CurveFinder(motion, dialect, context).run();
}

} // namespace fliptween::web
