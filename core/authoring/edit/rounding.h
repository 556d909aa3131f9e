#pragma once

#include <cmath>

namespace fliptween::edit {

/// Removes floating-point error, so that 0.6 / 6 is saved as 0.1. A value that is not
/// within 1e-12 of a round one, such as 1 / 60, stays exactly as it is.
inline double snapToDecimal(double value)
{
    const double round = std::round(value * 1e6) / 1e6;
    return std::abs(round - value) < 1e-12 ? round : value;
}

} // namespace fliptween::edit
