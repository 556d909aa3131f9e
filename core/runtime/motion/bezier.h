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
class TimeCubic {
public:
    /// A step from a miss below this times the squared slope leaves an error of about 1e-9 at most.
    static constexpr double closeMiss = 1.0 / 2048;
    /// Halley's steps before bisection takes over, which happens only beside a vertical tangent.
    static constexpr int mostSteps = 5;

    /// The uniform one.
    TimeCubic() = default;
    /// From the inner controls, in [0, 1].
    static TimeCubic of(double x1, double x2);

    double linear() const { return m_exact.linear; }
    double square() const { return m_exact.square; }
    /// Whether the parameter is the share itself.
    bool isUniform() const { return m_isUniform; }

    /// The parameter at which it reaches `x`, in [0, 1].
    double parameterAt(double x) const { return m_isUniform ? x : refine(x, guess(static_cast<float>(x))); }
    /// A first guess. It mirrors the curve in the diagonal, then takes Householder's step of order four. Floats are
    /// precise enough for that, and twice as many fit in a vector.
    float guess(float x) const
    {
        const float s = m_mirroredLinear * x - (m_rough.cube * x + m_rough.square) * (x * x);
        const auto [miss, slope, bend] = m_rough.around(x, s);
        const float halley = slope * slope - miss * bend;
        return s - miss * halley / (slope * halley + miss * (miss * m_rough.cube - slope * bend));
    }

    /// `parameterAt`, from a guess, by Halley's steps. Nearly always one is enough.
    double refine(double x, double s) const { return step(x, s) ? s : refineFurther(x, s); }

private:
    template<class Number>
    struct Terms {
        Number linear = 1;
        Number square = 0;
        Number cube = 1 - linear - square;
        Number twiceSquare = square + square;
        Number thriceCube = 3 * cube;

        /// The first terms of Taylor's series at `s`, less `x`.
        std::array<Number, 3> around(Number x, Number s) const
        {
            const Number top = thriceCube * s;
            return {(cube * s + square) * (s * s) + (linear * s - x), (top + twiceSquare) * s + linear, top + square};
        }
    };

    TimeCubic(double linear, double square)
        : m_exact{linear, square}, m_rough{static_cast<float>(linear), static_cast<float>(square)}, m_isUniform(false)
    {}

    /// Tells whether that has brought `s` close enough.
    bool step(double x, double &s) const
    {
        s = clampRarely(s);
        const auto [miss, slope, bend] = m_exact.around(x, s);
        s -= miss * slope / (slope * slope - miss * bend);
        return std::abs(miss) < closeMiss * (slope * slope);
    }

    double at(double s) const { return ((m_exact.cube * s + m_exact.square) * s + m_exact.linear) * s; }
    double refineFurther(double x, double s) const;
    double bisect(double x) const;

    /// First, as the vector path gathers its `linear` and `square` from here.
    Terms<double> m_exact;
    Terms<float> m_rough;
    float m_mirroredLinear = 2 - m_rough.linear;
    bool m_isUniform = true;
};

/// The parameter at which the cubic with controls 0, x1, x2, 1 reaches `x`. All in [0, 1].
double bezierParameter(double x1, double x2, double x);

/// dy/dx where the curve leaves its first point. A vertical tangent counts as flat.
double startSlope(const Cubic &x, const Cubic &y);
double endSlope(const Cubic &x, const Cubic &y);

} // namespace fliptween
