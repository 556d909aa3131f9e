#pragma once

#include "runtime/model/limits.h"

#include <fliptween/geometry.h>

#include <cmath>

// Checks of the numbers that a game passes in. Each returns its value, or throws an Error that starts with `what`.

namespace fliptween::detail {

/// Kept out of line, so that the checks stay small enough to inline.
[[noreturn]] void refuseArgument(const char *what, const char *rule);

/// Requires that it is within `limits::magnitude` of 0.
inline double checkedNumber(double value, const char *what)
{
    if (!(std::abs(value) <= limits::magnitude))
        refuseArgument(what, "must be a finite number, within 1e15");
    return value;
}

/// Requires that the sum of its entries is finite, and so each of them.
inline Matrix checkedPlacement(const Matrix &m, const char *what)
{
    if (!std::isfinite(m.a + m.b + m.c + m.d + m.e + m.f))
        refuseArgument(what, "must be finite");
    return m;
}

} // namespace fliptween::detail
