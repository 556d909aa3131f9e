#include "authoring/export/baking/trace.h"

#include "authoring/files/text.h"
#include "runtime/vector/kernels.h"

namespace fliptween::baking {
namespace {

/// The most vertices in one trace, before it is simplified.
constexpr std::size_t mostVertices = 8'000'000;
/// A formula's features are unknown, so it is cut into pieces of a millisecond, or else into this many.
constexpr double mostFormulaPieces = 200'000;
/// Uneven, so that no period or symmetry hides a bend from all of them. The likeliest to fail come first.
constexpr std::array probeShares{0.5113, 0.2617, 0.7669, 0.0531, 0.9421, 0.3853, 0.6389};
/// The share of the tolerance that tracing uses. `simplified` gets the rest, and does better with close vertices.
constexpr double traceShare = 1.0 / 32;

/// Seconds from a jump at which a curve is safely on one side of it.
double clearance(double time)
{
    return std::max(4 * instant, std::abs(time) * 2e-15);
}

/// A time with few digits, in the middle third.
double roundestBetween(double from, double to)
{
    const double middle = (from + to) / 2;
    const double reach = (to - from) / 6;
    for (double perUnit = 1;; perUnit *= 10) {
        const double time = std::round(middle * perUnit) / perUnit;
        if (std::abs(time - middle) <= reach)
            return time;
    }
}

/// Halves each piece until it is straight, or so short that it is a jump.
class Tracer {
public:
    Tracer(const Function &function, const Sampler &sampler, double error, Context &context)
        : m_function(function), m_sampler(sampler), m_error(error), m_context(context)
    {}

    Polyline run(std::span<const double> breaks)
    {
        for (std::size_t first = 0; first < breaks.size(); first += breaksAtOnce) {
            const auto part = breaks.subspan(first, std::min(breaksAtOnce, breaks.size() - first));
            std::vector<double> times;
            for (const double time : part)
                times.insert(times.end(), {time - clearance(time), time, time + clearance(time)});
            std::vector<Value> values(times.size());
            sample(times, values);
            for (std::size_t i = 0; i < part.size(); ++i)
                passBreak(part[i], std::span(values).subspan(3 * i).first<3>(), part[i] == breaks.back());
        }
        return std::move(m_line);
    }

private:
    static constexpr std::size_t breaksAtOnce = vectorised::blockSize / 3;

    void sample(std::span<const double> times, std::span<Value> values) const
    {
        if (m_sampler)
            m_sampler(times, values);
        else
            std::ranges::transform(times, values.begin(), std::cref(m_function));
    }

    /// `around` has the values just before it, at it, and just after.
    void passBreak(double time, std::span<const Value, 3> around, bool isLast)
    {
        const Value &value = around[1];
        if (!m_line.empty())
            cut(m_line.back(), {time, differ(around[0], value) ? around[0] : value}, true);
        if (m_line.empty() || m_line.back().value != value)
            add({time, value});
        if (!isLast && differ(around[2], value))
            addJump(time + justAfter, around[2]);
    }

    /// Never finer than the values' own precision.
    bool differ(const Value &a, const Value &b) const { return distance(a, b) > m_error + 1e-13 * std::abs(a[0]); }

    void add(Vertex vertex)
    {
        if (m_line.size() >= mostVertices)
            m_context.failTooDetailed(mostVertices);
        if (m_line.size() % 1024 == 0)
            m_context.progress.report(0, 0);
        m_line.push_back(vertex);
    }

    void addJump(double time, const Value &to)
    {
        add({time, m_line.back().value});
        add({time, to});
    }

    bool isStraight(const Vertex &from, const Vertex &to, bool startsAtBreak)
    {
        const double width = to.time - from.time;
        const auto timeAt = [&](double share) {
            return std::min(std::max(from.time + share * width, from.time + clearance(from.time)),
                            to.time - clearance(to.time));
        };
        const auto isOnLine = [&](double time, const Value &value) { return !differ(value, mix(from, to, time)); };
        // One probe shows most bends, so it goes alone.
        if (const double time = timeAt(probeShares.front()); !isOnLine(time, m_function(time)))
            return false;
        m_probeTimes.clear();
        std::ranges::transform(std::span(probeShares).subspan(1), std::back_inserter(m_probeTimes), timeAt);
        // A stiff spring may have rung out long before the first probe.
        for (double share = 0.013; startsAtBreak && share * width > 1e-6; share /= 4)
            m_probeTimes.push_back(timeAt(share));
        if (m_sampler) // Whole vectors take less time than a few numbers alone.
            m_probeTimes.resize((m_probeTimes.size() + 7) / 8 * 8, m_probeTimes.back());
        m_probed.resize(m_probeTimes.size());
        sample(m_probeTimes, m_probed);
        return std::ranges::equal(m_probeTimes, m_probed, isOnLine);
    }

    void cut(Vertex from, const Vertex &to, bool startsAtBreak)
    {
        if (isStraight(from, to, startsAtBreak)) {
            m_jumpsInARow = 0;
        } else if (to.time - from.time > 8 * clearance(to.time)) {
            const double time = roundestBetween(from.time, to.time);
            const Vertex middle{time, m_function(time)};
            cut(from, middle, startsAtBreak);
            cut(middle, to, false);
            return;
        } else {
            addJump(jumpTime(from, to), to.value);
            if (++m_jumpsInARow == 256)
                m_context.warnings << Text::tr("%1 changes faster than keys can follow for a moment, as when it "
                                               "divides by 0. The tolerance does not hold there.")
                                          .arg(m_context.subject);
        }
        add(to);
    }

    double jumpTime(const Vertex &from, const Vertex &to) const
    {
        double before = from.time;
        double after = to.time;
        for (int i = 0; i < 9; ++i) {
            const double time = (before + after) / 2;
            const Value value = m_function(time);
            (distance(value, from.value) < distance(value, to.value) ? before : after) = time;
        }
        // Curves jump a little early, so as to have jumped at the round time that was meant.
        if (to.time == std::round(to.time * 1e6) / 1e6)
            return to.time;
        return std::min(std::max(after + instant / 2, from.time + justAfter), to.time);
    }

    const Function &m_function;
    const Sampler &m_sampler;
    double m_error;
    Context &m_context;
    Polyline m_line;
    std::vector<double> m_probeTimes;
    std::vector<Value> m_probed;
    int m_jumpsInARow = 0;
};

/// The shares of a period at which a wave passes the stops of a `linear()` ease.
std::vector<double> stopPhases(const Wave &wave)
{
    std::vector<double> phases;
    if (const auto *ease = std::get_if<ease::Stops>(&wave.ease)) {
        for (const ease::Stop &stop : ease->stops) {
            const double u = std::clamp(stop.percent / 100, 0.0, 1.0);
            const double rising = wave.shape == WaveShape::Sine ? std::acos(1 - 2 * u) / (2 * pi) : u / 2;
            if (wave.shape == WaveShape::Saw)
                phases.push_back(u);
            else
                phases.insert(phases.end(), {rising, 1 - rising});
        }
    }
    return phases;
}

} // namespace

void Context::failTooDetailed(std::size_t most) const
{
    fail(Text::tr("%1 needs too many keys to bake, over %2 before they are thinned: raise the tolerance, or shorten or "
                  "slow the motion.")
             .arg(subject, QString::number(most)));
}

void Context::countKeys(std::size_t count, std::size_t most)
{
    if (keysOfAllThreads && keysOfAllThreads->fetch_add(count) + count > most)
        throw ThreadsHoldTooMany();
    keyCount += count;
    keysBySubject[subject] += count;
    if (keyCount <= most)
        return;
    const auto largest = std::ranges::max_element(keysBySubject, {}, [](const auto &entry) { return entry.second; });
    fail(Text::tr("The export needs more than %1 keys in all. %2 takes the most so far, with %3. Raise the tolerance, "
                  "use fewer copies, or shorten or slow the motion.")
             .arg(QString::number(most), largest->first, QString::number(largest->second)));
}

KeyedCurve Context::adopt(std::vector<Key> keys, Project &project)
{
    countKeys(keys.size(), mostKeys);
    for (Key &key : keys)
        key.id = project.newId<Key>();
    return {std::move(keys)};
}

void addBreaks(const Signal &signal, const Curve &curve, const Track &track, double from, double to,
               const Context &context, std::vector<double> &out)
{
    const auto known = signal.breaks(from, to, mostKeys);
    if (!known || out.size() > mostVertices)
        context.failTooDetailed(known ? mostVertices : mostKeys);
    out.insert(out.end(), known->begin(), known->end());

    const auto ofFormula = [&](const Formula &) {
        const double perSecond = std::min(1000.0, mostFormulaPieces / (to - from));
        for (int i = 1; from + i / perSecond < to; ++i)
            out.push_back(from + i / perSecond);
    };
    const auto ofWave = [&](const Wave &wave) {
        const double first = std::floor(std::min(track.toCurveTime(from), track.toCurveTime(to)) / wave.period);
        const double cycles = std::abs(track.speed) * (to - from) / wave.period + 1;
        for (const double phase : stopPhases(wave)) {
            if (out.size() > mostVertices)
                context.failTooDetailed(mostVertices);
            for (int i = 0; i <= cycles; ++i)
                out.push_back(std::clamp(track.fromCurveTime((first + i + phase) * wave.period), from, to));
        }
    };
    // The signal's own breaks are all that the other kinds need.
    std::visit(Overloaded{ofFormula, ofWave, [](const KeyedCurve &) {}, [](const Bounce &) {}, [](const Noise &) {}},
               curve.source);
}

Polyline trace(const Function &function, std::vector<double> breaks, double error, Context &context,
               const Sampler &sampler)
{
    std::ranges::sort(breaks);
    std::vector<double> apart{breaks.front()};
    for (const double time : breaks) {
        if (std::min(time - apart.back(), breaks.back() - time) > 3 * clearance(time))
            apart.push_back(time);
    }
    if (breaks.back() > apart.back())
        apart.push_back(breaks.back());
    return Tracer(function, sampler, error, context).run(apart);
}

Polyline fit(const Function &function, std::vector<double> breaks, double tolerance, Context &context,
             const Sampler &sampler)
{
    // One share each for the trace, for what lies between its probes, and for rounding.
    return simplified(trace(function, std::move(breaks), tolerance * traceShare, context, sampler),
                      tolerance * (1 - 3 * traceShare));
}

} // namespace fliptween::baking
