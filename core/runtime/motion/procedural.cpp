#include "runtime/motion/procedural.h"

#include "runtime/motion/angle.h"

#include <algorithm>
#include <limits>

namespace fliptween {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();

std::uint32_t scramble(std::uint32_t bits)
{
    bits = (bits ^ (bits >> 16U)) * 0x85ebca6bU;
    bits = (bits ^ (bits >> 13U)) * 0xc2b2ae35U;
    return bits ^ (bits >> 16U);
}

double dropTime(const Bounce &ball)
{
    return std::sqrt(2 * ball.height / ball.gravity);
}

} // namespace

double Wave::at(double time) const
{
    const double inCycle = splitCycles(time, period).remainder;
    const double phase = inCycle / period;
    switch (shape) {
    case WaveShape::Sine: return applyEase(ease, sineShare(unitVector(sineDegrees(inCycle)).x));
    case WaveShape::Triangle: return applyEase(ease, 1 - std::abs(1 - 2 * phase));
    case WaveShape::Saw: return applyEase(ease, phase);
    case WaveShape::Square: return applyEase(ease, inCycle + instant >= period / 2 ? 1 : 0);
    }
    return 0;
}

double seededRandom(std::int64_t seed, std::int64_t index)
{
    const std::uint32_t stream = scramble(static_cast<std::uint32_t>(seed) + 0x9e3779b9U);
    return scramble(stream + static_cast<std::uint32_t>(index)) / 0x1p32;
}

double Noise::at(double time) const
{
    const double position = finiteOrZero(time * frequency);
    const double cell = std::floor(position);
    const double u = position - cell;
    const auto index = static_cast<std::int64_t>(wrapWhole(cell, 0x1p32));
    const double from = seededRandom(seed, index);
    const double fade = u * u * u * (u * (6 * u - 15) + 10);
    return 2 * (from + (seededRandom(seed, index + 1) - from) * fade) - 1;
}

double Bounce::impactCount() const
{
    const double firstSpeed = gravity * dropTime(*this);
    if (height == 0)
        return 0;
    if (restitution == 0 || firstSpeed * restitution < restSpeed)
        return 1;
    if (restitution == 1)
        return endless;
    // Without a rest speed the flights shrink for ever; stop where they are shorter than an instant.
    const double slowest = std::max(restSpeed, gravity * instant);
    return 1 + std::max(0.0, std::floor(std::log(slowest / firstSpeed) / std::log(restitution) + 1e-12));
}

double Bounce::impactStrength(double number) const
{
    return std::pow(restitution, number);
}

double Bounce::impactTime(double number) const
{
    const double flights = restitution == 1 ? number : restitution * (1 - impactStrength(number)) / (1 - restitution);
    return dropTime(*this) * (1 + 2 * flights);
}

double Bounce::lastImpact(double time) const
{
    const double last = impactCount() - 1;
    const double flights = ((time + instant) / dropTime(*this) - 1) / 2;
    if (last < 0 || flights < 0)
        return -1;
    if (last == 0 || restitution == 1)
        return std::min(last, std::floor(flights));
    const double strength = 1 - flights * (1 - restitution) / restitution;
    return strength > 0 ? std::min(last, std::floor(std::log(strength) / std::log(restitution))) : last;
}

double Bounce::at(double time) const
{
    const double impact = lastImpact(time);
    if (impact < 0)
        return time > 0 ? std::max(0.0, height - gravity * time * time / 2) : height;
    if (impact + 1 >= impactCount())
        return 0;
    const double speed = gravity * dropTime(*this) * impactStrength(impact + 1);
    const double flown = time - impactTime(impact);
    return std::max(0.0, flown * (speed - gravity * flown / 2));
}

double Bounce::impactPulse(double time, double recovery) const
{
    const double impact = lastImpact(time);
    if (impact < 0)
        return 0;
    const double u = std::clamp((time - impactTime(impact)) / recovery, 0.0, 1.0);
    return impactStrength(impact) * (1 + std::cos(pi * u)) / 2;
}

} // namespace fliptween
