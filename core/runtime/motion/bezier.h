#pragma once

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

/// The parameter at which the cubic with controls 0, x1, x2, 1 reaches `x`. All in [0, 1].
double bezierParameter(double x1, double x2, double x);

/// dy/dx where the curve leaves its first point. A vertical tangent counts as flat.
double startSlope(const Cubic &x, const Cubic &y);
double endSlope(const Cubic &x, const Cubic &y);

} // namespace fliptween
