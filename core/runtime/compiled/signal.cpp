#include "runtime/compiled/signal.h"

#include "runtime/vector/kernels.h"

namespace fliptween {
namespace {

/// A formula's features are unknown, so it is looked at this often, in seconds.
constexpr double formulaStep = 1.0 / 64;

bool addMultiples(double step, double from, double to, std::size_t most, std::vector<double> &out)
{
    const double first = std::ceil(from / step);
    const double count = to / step - first;
    if (!(count <= static_cast<double>(most)))
        return false;
    for (int i = 0; i <= count; ++i)
        out.push_back((first + i) * step);
    return true;
}

bool addImpacts(const Bounce &ball, double from, double to, std::size_t most, std::vector<double> &out)
{
    const double first = std::max(0.0, ball.lastImpact(from));
    const double count = ball.lastImpact(to) - first;
    if (!(count <= static_cast<double>(most)))
        return false;
    out.push_back(0);
    for (int i = 0; i <= count; ++i)
        out.push_back(ball.impactTime(first + i));
    return true;
}

/// For a block at most.
void sampleSine(const Wave &wave, std::span<const double> times, std::span<double> values)
{
    vectorised::Block sines;
    vectorised::makeFinite(times, values);
    vectorised::wrap(values, wave.period, values);
    for (double &value : values)
        value = wave.sineDegrees(value);
    vectorised::unitVectors(values, values, std::span(sines).first(values.size()));
    for (double &value : values)
        value = Wave::sineShare(value);
    if (!std::holds_alternative<ease::Linear>(wave.ease)) {
        for (double &value : values)
            value = applyEase(wave.ease, value);
    }
}

} // namespace

namespace detail {

CompiledCurve::CompiledCurve(const Curve &curve, Vec2 stage, double Color::*channel)
{
    std::visit(Overloaded{[&](const KeyedCurve &keyed) { m_source.emplace<KeySpline>(keyed, channel); },
                          [&](const Formula &formula) { m_source.emplace<Expression>(formula.text, stage); },
                          [&](const Wave &wave) { m_source = wave; }, [&](const Bounce &ball) { m_source = ball; },
                          [&](const Noise &noise) { m_source = noise; }},
               curve.source);
}

double CompiledCurve::at(double time) const
{
    return std::visit([time](const auto &source) { return source.at(time); }, m_source);
}

void CompiledCurve::sample(std::span<const double> times, std::span<double> values) const
{
    if (const auto *spline = std::get_if<KeySpline>(&m_source))
        spline->sample(times, values);
    else if (const auto *wave = std::get_if<Wave>(&m_source); wave && wave->shape == WaveShape::Sine)
        vectorised::forEachBlock(times, values, [wave](auto in, auto out) { sampleSine(*wave, in, out); });
    else
        std::ranges::transform(times, values.begin(),
                               [this](double time) { return finiteOrZero(at(finiteOrZero(time))); });
}

bool CompiledCurve::inOddCycle(double time) const
{
    return std::visit(Overloaded{[time](const KeySpline &spline) { return spline.inOddCycle(time); },
                                 [time](const Wave &wave) { return splitCycles(time, wave.period).isOdd(); },
                                 [](const Bounce &) { return false; }, [](const Noise &) { return false; },
                                 [](const Expression &) { return false; }},
                      m_source);
}

bool CompiledCurve::addBreaks(double from, double to, std::size_t most, std::vector<double> &out) const
{
    return std::visit(
        Overloaded{[&](const KeySpline &spline) { return spline.addBreaks(from, to, most, out); },
                   [&](const Wave &wave) { return addMultiples(wave.period / 2, from, to, most, out); },
                   [&](const Bounce &ball) { return addImpacts(ball, from, to, most, out); },
                   [&](const Noise &noise) { return addMultiples(1 / noise.frequency, from, to, most, out); },
                   [&](const Expression &) { return addMultiples(formulaStep, from, to, most, out); }},
        m_source);
}

} // namespace detail

Signal::Signal(std::shared_ptr<const detail::CompiledCurve> curve, const Track &track)
    : m_curve(std::move(curve)), m_keys(track.alternate ? nullptr : m_curve->spline()), m_reading(track.reading()),
      m_delay(track.delay), m_alternate(track.alternate), m_impacts(track.impacts)
{}

Signal Signal::withReading(const Reading &reading) const
{
    Signal other = *this;
    other.m_reading = reading;
    return other;
}

double Signal::at(double time, const Reading &reading) const
{
    const double inCurve = curveTime(time, reading);
    const double value = m_impacts ? m_curve->bounce()->impactPulse(inCurve, *m_impacts) : m_curve->at(inCurve);
    const double sign = m_alternate && m_curve->inOddCycle(inCurve) ? -1 : 1;
    return finiteOrZero(reading.offset + reading.gain * sign * value);
}

template<class ReadingOf>
void Signal::sampleBlock(std::span<const double> times, ReadingOf readingOf, std::span<double> values) const
{
    if (m_impacts) {
        for (std::size_t i = 0; i < times.size(); ++i)
            values[i] = at(times[i], readingOf(i));
        return;
    }
    vectorised::Block curveTimes;
    for (std::size_t i = 0; i < times.size(); ++i)
        curveTimes[i] = curveTime(times[i], readingOf(i));
    m_curve->sample(std::span(curveTimes).first(times.size()), values);
    for (std::size_t i = 0; m_alternate && i < values.size(); ++i)
        values[i] *= m_curve->inOddCycle(curveTimes[i]) ? -1 : 1;
    for (std::size_t i = 0; i < values.size(); ++i)
        values[i] = readingOf(i).offset + readingOf(i).gain * values[i];
    vectorised::makeFinite(values, values);
}

void Signal::sample(std::span<const double> times, std::span<double> values) const
{
    sample(times, m_reading, values);
}

void Signal::sample(std::span<const double> times, const Reading &reading, std::span<double> values) const
{
    vectorised::forEachBlock(times, values, [&](std::span<const double> in, std::span<double> out) {
        sampleBlock(in, [reading](std::size_t) { return reading; }, out);
    });
}

void Signal::sample(std::span<const double> times, std::span<const Reading> readings, std::span<double> values) const
{
    sampleBlock(times, [readings](std::size_t i) { return readings[i]; }, values);
}

std::optional<std::vector<double>> Signal::breaks(double from, double to, std::size_t most) const
{
    const double speed = m_reading.speed;
    const double a = curveTime(from);
    const double b = curveTime(to);
    std::vector<double> times;
    if (speed != 0 && !m_curve->addBreaks(std::min(a, b), std::max(a, b), most, times))
        return std::nullopt;
    for (double &time : times)
        time = m_delay + time / speed;
    std::erase_if(times, [&](double time) { return time <= from + instant || time >= to - instant; });
    times.push_back(from);
    times.push_back(to);
    std::ranges::sort(times);
    times.erase(std::unique(times.begin(), times.end()), times.end());
    return times;
}

} // namespace fliptween
