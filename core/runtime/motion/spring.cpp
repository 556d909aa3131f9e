#include "runtime/motion/spring.h"

#include "runtime/motion/basics.h"

#include <algorithm>
#include <limits>

namespace fliptween {
namespace {

/// x'' + 2 rate x' + frequencySquared x = 0
struct Oscillator {
    double rate;
    double frequencySquared;

    explicit Oscillator(const Spring &spring)
        : rate(spring.damping / (2 * spring.mass)), frequencySquared(spring.stiffness / spring.mass)
    {}

    /// Above 0 when it rings.
    double ringingSquared() const { return frequencySquared - rate * rate; }
};

double dampingRatio(const Spring &spring)
{
    return spring.damping / (2 * std::sqrt(spring.stiffness * spring.mass));
}

/// The time in [low, high] at which a value that only shrinks there falls to `distance`.
double fallTime(const Spring &spring, MotionState start, double distance, double low, double high)
{
    for (int i = 0; i < 60; ++i) {
        const double middle = (low + high) / 2;
        (std::abs(decay(spring, start, middle).value) > distance ? low : high) = middle;
    }
    return high;
}

double ringingSettleTime(const Spring &spring, MotionState start, double distance)
{
    // The value is amplitude e^(-rate t) cos(ringing t - phase): its peaks lie evenly in time.
    const Oscillator o(spring);
    const double ringing = std::sqrt(o.ringingSquared());
    const double sine = (start.velocity + o.rate * start.value) / ringing;
    const double lead = std::atan2(o.rate, ringing);
    const double peak = std::hypot(start.value, sine) * std::cos(lead);
    if (o.rate == 0)
        return peak > distance ? std::numeric_limits<double>::infinity() : 0;
    const double limit = std::log(peak / distance) / o.rate;
    const double phase = std::atan2(sine, start.value) - lead;
    const double lastPeak = (phase + pi * std::floor((limit * ringing - phase) / pi)) / ringing;
    const double nextPeak = lastPeak + pi / ringing;
    if (lastPeak < 0 && std::abs(start.value) <= distance)
        return 0;
    return fallTime(spring, start, distance, std::max(lastPeak, 0.0), nextPeak);
}

double creepingSettleTime(const Spring &spring, MotionState start, double distance)
{
    // The value turns at most once, where the velocity is 0.
    const Oscillator o(spring);
    const double spread = std::sqrt(-o.ringingSquared());
    const double ratio = start.velocity / (o.frequencySquared * start.value + o.rate * start.velocity);
    double turn = 0;
    if (ratio > 0 && ratio * spread < 1)
        turn = spread > 0 ? std::atanh(ratio * spread) / spread : ratio;
    const auto isOutside = [&](double time) { return std::abs(decay(spring, start, time).value) > distance; };
    if (!isOutside(turn))
        return isOutside(0) ? fallTime(spring, start, distance, 0, turn) : 0;
    double high = turn + 1 / o.rate;
    while (isOutside(high))
        high *= 2;
    return fallTime(spring, start, distance, turn, high);
}

} // namespace

MotionState decay(const Spring &spring, MotionState start, double time)
{
    const Oscillator o(spring);
    double impulse = 0; // The value after a unit of velocity.
    double keptValue = 0;
    double keptVelocity = 0;
    if (o.ringingSquared() > 0) {
        const double ringing = std::sqrt(o.ringingSquared());
        const double envelope = std::exp(-o.rate * time);
        const double cosine = envelope * std::cos(ringing * time);
        impulse = envelope * std::sin(ringing * time) / ringing;
        keptValue = cosine + o.rate * impulse;
        keptVelocity = cosine - o.rate * impulse;
    } else {
        // Written without differences of near-equal numbers, which stall a very damped spring.
        const double spread = std::sqrt(-o.ringingSquared());
        const double fast = o.rate + spread;
        const double slow = o.frequencySquared / fast;
        const double envelope = std::exp(-slow * time);
        impulse = envelope * (spread > 0 ? -std::expm1(-2 * spread * time) / (2 * spread) : time);
        keptValue = envelope + slow * impulse;
        keptVelocity = std::exp(-fast * time) - slow * impulse;
    }
    return {keptValue * start.value + impulse * start.velocity,
            keptVelocity * start.velocity - o.frequencySquared * impulse * start.value};
}

MotionState decay(const Dynamics &dynamics, MotionState start, double time)
{
    if (const auto *smoothing = std::get_if<Smoothing>(&dynamics)) {
        const double value = start.value * std::exp(-smoothing->rate * time);
        return {value, -smoothing->rate * value};
    }
    return decay(std::get<Spring>(dynamics), start, time);
}

MotionState chaseRamp(const Dynamics &dynamics, MotionState start, MotionState target, double time)
{
    // A follower settles a fixed time behind a ramp; the difference from that decays freely.
    const double lag = std::visit(Overloaded{[](const Spring &s) { return s.damping / s.stiffness; },
                                             [](const Smoothing &s) { return 1 / s.rate; }},
                                  dynamics);
    const double trail = target.value - lag * target.velocity;
    const MotionState left = decay(dynamics, {start.value - trail, start.velocity - target.velocity}, time);
    return {trail + target.velocity * time + left.value, target.velocity + left.velocity};
}

double settleTime(const Dynamics &dynamics, MotionState start, double distance)
{
    if (start.value == 0 && start.velocity == 0)
        return 0;
    if (const auto *smoothing = std::get_if<Smoothing>(&dynamics))
        return std::max(0.0, std::log(std::abs(start.value) / distance) / smoothing->rate);
    const auto &spring = std::get<Spring>(dynamics);
    // Near critical damping the ringing form loses its precision, and never shows a second peak.
    if (dampingRatio(spring) < 0.9999)
        return ringingSettleTime(spring, start, distance);
    const double critical = 2.000001 * std::sqrt(spring.stiffness * spring.mass);
    return creepingSettleTime({spring.stiffness, std::max(spring.damping, critical), spring.mass}, start, distance);
}

Spring Spring::fromDuration(double duration, double bounce)
{
    const double frequency = 2 * pi / duration;
    const double ratio = bounce >= 0 ? 1 - bounce : 1 / (1 + bounce);
    return {frequency * frequency, 2 * ratio * frequency, 1};
}

double Spring::duration() const
{
    return 2 * pi * std::sqrt(mass / stiffness);
}

double Spring::bounce() const
{
    const double ratio = dampingRatio(*this);
    return ratio <= 1 ? 1 - ratio : 1 / ratio - 1;
}

double Spring::overshoot() const
{
    const double ratio = dampingRatio(*this);
    return ratio < 1 ? std::exp(-pi * ratio / std::sqrt(1 - ratio * ratio)) : 0;
}

double Spring::settleTime(double share) const
{
    return fliptween::settleTime(*this, {1, 0}, share);
}

} // namespace fliptween
