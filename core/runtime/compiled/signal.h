#pragma once

#include "runtime/compiled/key_spline.h"
#include "runtime/model/animation.h"
#include "runtime/motion/formula.h"

#include <span>

namespace fliptween {

namespace detail {

/// Any curve, ready to evaluate. Immutable.
class CompiledCurve {
public:
    /// `curve` is valid. `stage` is the stage's size.
    CompiledCurve(const Curve &curve, Vec2 stage, double Color::*channel = &Color::red);

    double at(double time) const;
    /// `at` for many times. A time or value that is not finite counts as 0. The spans have one size,
    /// and may be the same.
    void sample(std::span<const double> times, std::span<double> values) const;
    bool inOddCycle(double time) const;
    /// Null for other kinds.
    const Bounce *bounce() const { return std::get_if<Bounce>(&m_source); }
    const Wave *wave() const { return std::get_if<Wave>(&m_source); }
    const KeySpline *spline() const { return std::get_if<KeySpline>(&m_source); }

    /// Appends times that split [from, to] into simple pieces. False if over `most`.
    bool addBreaks(double from, double to, std::size_t most, std::vector<double> &out) const;

private:
    std::variant<Wave, Bounce, Noise, KeySpline, Expression> m_source;
};

} // namespace detail

/// A curve as one track reads it, in the animation's time: with gain, offset, speed and delay.
class Signal {
public:
    Signal(std::shared_ptr<const detail::CompiledCurve> curve, const Track &track);

    const detail::CompiledCurve &curve() const { return *m_curve; }

    /// The same curve, read as one of the track's copies does.
    Signal withReading(const Reading &reading) const;

    /// Always finite.
    double at(double time) const { return at(time, m_reading); }
    double at(double time, const Reading &reading) const;
    /// `at` for many finite times, in any order, with exactly its results.
    /// The spans have one size, and may be the same.
    void sample(std::span<const double> times, std::span<double> values) const;
    /// The same with the reading of one of the track's copies.
    void sample(std::span<const double> times, const Reading &reading, std::span<double> values) const;
    /// The same for a block at most, with a reading for each time.
    void sample(std::span<const double> times, std::span<const Reading> readings, std::span<double> values) const;

    /// Whether it reads keys, without alternating. Then `at` is also `read` of the curve's value at `placeOf`.
    bool isKeyed() const { return m_keys != nullptr; }
    KeySpline::Place placeOf(double time) const { return m_keys->placeOf(curveTime(time)); }
    /// Null unless it reads a sine wave, without alternating. Then `at` is also `read` of the wave at `curveTime`.
    const Wave *sine() const
    {
        const Wave *wave = m_curve->wave();
        return wave && wave->shape == WaveShape::Sine && !m_alternate ? wave : nullptr;
    }
    double curveTime(double time) const { return curveTime(time, m_reading); }
    double read(double value) const { return finiteOrZero(m_reading.offset + m_reading.gain * value); }

    /// Rising times from `from` to `to`, between which it has no kink or jump that sampling
    /// could miss. Absent if there would be more than `most`.
    std::optional<std::vector<double>> breaks(double from, double to, std::size_t most) const;

private:
    double curveTime(double time, const Reading &reading) const { return reading.speed * (time - m_delay); }
    template<class ReadingOf>
    void sampleBlock(std::span<const double> times, ReadingOf readingOf, std::span<double> values) const;

    std::shared_ptr<const detail::CompiledCurve> m_curve;
    /// The curve's, if it `isKeyed`.
    const KeySpline *m_keys;
    Reading m_reading;
    double m_delay;
    bool m_alternate;
    std::optional<double> m_impacts;
};

} // namespace fliptween
