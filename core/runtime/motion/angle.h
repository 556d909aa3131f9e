#pragma once

#include "runtime/motion/basics.h"

#include <fliptween/geometry.h>

#include <algorithm>
#include <array>

namespace fliptween {

/// Taylor's coefficients from the power `lowest`, in steps of two, highest first. Eight of them
/// reach a double's precision within 45 degrees.
constexpr std::array<double, 8> alternatingSeries(int lowest)
{
    std::array<double, 8> terms{};
    double term = -1.0 / (lowest * (lowest - 1));
    for (std::size_t i = terms.size(); i-- > 0; lowest += 2) {
        terms[i] = term;
        term /= -(lowest + 1) * (lowest + 2);
    }
    return terms;
}

inline constexpr auto cosineSeries = alternatingSeries(2);
inline constexpr auto sineSeries = alternatingSeries(3);

/// The cosine and sine of a finite angle. Exact at right angles, so that pixel art stays on its
/// grid, and the same on every platform, which the C library's are not.
inline Vec2 unitVector(double degrees)
{
    if (degrees == 0)
        return {1, 0};
    const double quarters = std::floor(degrees / 90 + 0.5);
    const double rest = std::clamp(degrees - 90 * quarters, -45.0, 45.0) * (pi / 180);
    const double square = rest * rest;
    Vec2 sum{cosineSeries[0], sineSeries[0]};
    for (std::size_t i = 1; i < cosineSeries.size(); ++i)
        sum = sum * square + Vec2{cosineSeries[i], sineSeries[i]};
    const double cosine = 1 + square * sum.x;
    const double sine = rest + rest * square * sum.y;
    const std::array around{cosine, -sine, -cosine, sine};
    const auto quarter = static_cast<std::size_t>(wrapWhole(quarters, 4));
    return {around[quarter], around[(quarter + 3) % 4]};
}

} // namespace fliptween
