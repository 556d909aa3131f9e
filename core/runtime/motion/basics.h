#pragma once

#include <cmath>
#include <numbers>

namespace fliptween {

/// Times closer than this, in seconds, are one instant.
inline constexpr double instant = 1e-9;
inline constexpr double pi = std::numbers::pi;

template<class... Visitors>
struct Overloaded : Visitors... {
    using Visitors::operator()...;
};
template<class... Visitors>
Overloaded(Visitors...) -> Overloaded<Visitors...>;

inline double finiteOrZero(double value)
{
    return std::isfinite(value) ? value : 0;
}

/// A time as whole cycles and a remainder in [0, period).
struct Cycles {
    double count = 0;
    double remainder = 0;

    bool isOdd() const { return std::fmod(count, 2) != 0; }
};

/// A time within an instant of a cycle's end starts the next cycle. `period` is above 0.
inline Cycles splitCycles(double time, double period)
{
    const double count = std::floor((time + instant) / period);
    return {count, std::fmin(std::fmax(time - count * period, 0.0), period)};
}

} // namespace fliptween
