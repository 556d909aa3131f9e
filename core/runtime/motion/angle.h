#pragma once

#include "runtime/motion/basics.h"

#include <fliptween/geometry.h>

#include <algorithm>
#include <array>

namespace fliptween {

/// Taylor's coefficients from the power `lowest`, in steps of two. Eight of them reach a double's
/// precision within 45 degrees.
constexpr std::array<double, 8> alternatingSeries(int lowest)
{
    std::array<double, 8> terms{};
    double next = -1.0 / (lowest * (lowest - 1));
    for (double &term : terms) {
        term = next;
        next /= -(lowest + 1) * (lowest + 2);
        lowest += 2;
    }
    return terms;
}

inline constexpr auto cosineSeries = alternatingSeries(2);
inline constexpr auto sineSeries = alternatingSeries(3);

/// Adding this rounds a number below 2^51 to a whole one, which then stands in the lowest bits.
inline constexpr double roundingShift = 0x1.8p52;

/// The cosine and sine of a finite angle. Exact at right angles, so that pixel art stays on its
/// grid, and the same on every platform, which the C library's are not.
inline Vec2 unitVector(double degrees)
{
    if (degrees == 0)
        return {1, 0};
    const double shifted = degrees * (1.0 / 90) + roundingShift;
    const double rest = std::min(std::max(degrees - 90 * (shifted - roundingShift), -46.0), 46.0) * (pi / 180);
    const double square = rest * rest;
    const double fourth = square * square;
    const auto sum = [&](const std::array<double, 8> &terms) {
        const auto pair = [&](std::size_t i) { return terms[i] + square * terms[i + 1]; };
        return (pair(0) + fourth * pair(2)) + fourth * fourth * (pair(4) + fourth * pair(6));
    };
    const double cosine = 1 + square * sum(cosineSeries);
    const double sine = rest + rest * square * sum(sineSeries);
    const std::array around{cosine, -sine, -cosine, sine};
    const std::uint64_t quarters = bitsOf(shifted);
    return {around[quarters % 4], around[(quarters + 3) % 4]};
}

} // namespace fliptween
