#pragma once

#include "runtime/motion/basics.h"

#include <array>

namespace fliptween {

/// One coordinate of a cubic Bézier, by its four control values.
struct Cubic {
    double p0 = 0;
    double p1 = 0;
    double p2 = 0;
    double p3 = 0;

    double at(double s) const
    {
        const double r = 1 - s;
        // Relative to p0, so that equal controls give exactly that value.
        return p0 + 3 * r * s * (r * (p1 - p0) + s * (p2 - p0)) + s * s * s * (p3 - p0);
    }

    double derivative(double s) const
    {
        const double r = 1 - s;
        return 3 * (r * r * (p1 - p0) + 2 * r * s * (p2 - p1) + s * s * (p3 - p2));
    }
};

/// A cubic by its powers, which is quicker to evaluate than by its controls.
struct PowerCubic {
    double constant = 0;
    double linear = 0;
    double square = 0;
    double cube = 0;

    static PowerCubic of(const Cubic &c)
    {
        const double first = 3 * (c.p1 - c.p0);
        const double second = 3 * (c.p2 - c.p1) - first;
        return {c.p0, first, second, c.p3 - c.p0 - first - second};
    }

    double at(double s) const { return (constant + s * linear) + s * s * (square + s * cube); }
};

/// A Bézier's share of its time, which rises from 0 to 1, and the search for its parameter.
/// `vector/search-inl.h` does the same arithmetic in the same order. Sums are grouped to keep
/// the chains of dependent operations short, as those set the speed.
struct TimeCubic {
    /// A step from a miss below this times the squared slope leaves an error of about 1e-9 at most.
    static constexpr double closeMiss = 1.0 / 2048;
    /// Halley's steps before bisection takes over, which happens only beside a vertical tangent.
    static constexpr int mostSteps = 5;

    double linear = 1;
    double square = 0;

    /// The inner controls, in [0, 1].
    static TimeCubic of(double x1, double x2);

    double cube() const { return 1 - linear - square; }
    bool isUniform() const { return bitsOf(linear) == bitsOf(1) && bitsOf(square) == 0; }
    double at(double s) const { return ((cube() * s + square) * s + linear) * s; }

    /// The parameter at which it reaches `x`, in [0, 1].
    double parameterAt(double x) const
    {
        if (isUniform()) [[unlikely]]
            return x;
        return refine(x, guess(static_cast<float>(x), static_cast<float>(linear), static_cast<float>(square)));
    }

    /// The same, from a guess, by Halley's steps. Nearly always one is enough.
    double refine(double x, double s) const { return step(x, s) ? s : refineFurther(x, s); }

private:
    /// The first terms of Taylor's series at `s`, less `x`.
    template<class Number>
    static std::array<Number, 3> around(Number x, Number s, Number linear, Number square)
    {
        const Number cube = 1 - linear - square;
        const Number top = 3 * cube * s;
        return {(cube * s + square) * (s * s) + (linear * s - x), (top + (square + square)) * s + linear, top + square};
    }

    /// Mirrors the curve in the diagonal, then takes Householder's step of order four. Floats are
    /// precise enough for that, and twice as many fit in a vector.
    static float guess(float x, float linear, float square)
    {
        const float cube = 1 - linear - square;
        const float s = (2 - linear) * x - (cube * x + square) * (x * x);
        const auto [miss, slope, bend] = around(x, s, linear, square);
        const float halley = slope * slope - miss * bend;
        return s - miss * halley / (slope * halley + miss * (miss * cube - slope * bend));
    }

    /// Tells whether that has brought `s` close enough.
    bool step(double x, double &s) const
    {
        s = clampRarely(s);
        const auto [miss, slope, bend] = around(x, s, linear, square);
        s -= miss * slope / (slope * slope - miss * bend);
        return std::abs(miss) < closeMiss * (slope * slope);
    }

    double refineFurther(double x, double s) const;
    double bisect(double x) const;
};

/// The parameter at which the cubic with controls 0, x1, x2, 1 reaches `x`. All in [0, 1].
double bezierParameter(double x1, double x2, double x);

/// dy/dx where the curve leaves its first point. A vertical tangent counts as flat.
double startSlope(const Cubic &x, const Cubic &y);
double endSlope(const Cubic &x, const Cubic &y);

} // namespace fliptween
