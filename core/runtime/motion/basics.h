#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>

namespace fliptween {

/// Times closer than this, in seconds, are one instant.
inline constexpr double instant = 1e-9;
inline constexpr double pi = std::numbers::pi;
inline constexpr std::size_t noIndex = static_cast<std::size_t>(-1);

template<class... Visitors>
struct Overloaded : Visitors... {
    using Visitors::operator()...;
};
template<class... Visitors>
Overloaded(Visitors...) -> Overloaded<Visitors...>;

inline double finiteOrZero(double value)
{
    // Unlike `std::isfinite`, this compiles to a mask that never leaves the floating-point registers.
    return std::abs(value) < std::numeric_limits<double>::infinity() ? value : 0;
}

/// A whole number modulo a power of two, from 0. `std::fmod` takes longer the larger it is.
inline double wrapWhole(double number, double modulus)
{
    return number - modulus * std::floor(number / modulus);
}

/// NaN gives 0.
inline double clampFromZero(double value, double most)
{
    const double positive = value > 0 ? value : 0;
    return positive < most ? positive : most;
}

/// A double as an integer, which can be compared without taking up a floating-point unit.
constexpr std::uint64_t bitsOf(double value)
{
    return std::bit_cast<std::uint64_t>(value);
}

/// `clampFromZero(value, 1)`, sooner if it is nearly always within. Negatives and NaN have larger bits.
inline double clampRarely(double value)
{
    if (bitsOf(value) > bitsOf(1)) [[unlikely]]
        return clampFromZero(value, 1);
    return value;
}

/// A time as whole cycles and a remainder in [0, period).
struct Cycles {
    double count = 0;
    double remainder = 0;

    bool isOdd() const { return wrapWhole(count, 2) != 0; }
};

/// A time within an instant of a cycle's end starts the next cycle. `period` is above 0.
inline Cycles splitCycles(double time, double period)
{
    const double count = std::floor((time + instant) / period);
    return {count, clampFromZero(time - count * period, period)};
}

} // namespace fliptween
