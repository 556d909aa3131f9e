#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace fliptween::edit {

/// Removes floating-point error, so that 0.6 / 6 is saved as 0.1. A value that is not
/// within 1e-12 of a round one, such as 1 / 60, stays exactly as it is.
inline double snapToDecimal(double value)
{
    const double round = std::round(value * 1e6) / 1e6;
    return std::abs(round - value) < 1e-12 ? round : value;
}

/// Sorts them, and keeps only the first of those that floating-point error alone sets apart.
inline void sortAndMergeTimes(std::vector<double> &times)
{
    std::ranges::sort(times);
    times.erase(std::ranges::unique(times, [](double a, double b) { return b - a < 1e-7; }).begin(), times.end());
}

} // namespace fliptween::edit
