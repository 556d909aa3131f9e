#include "runtime/motion/bezier.h"

#include <cmath>
#include <initializer_list>
#include <utility>

namespace fliptween {

double bezierParameter(double x1, double x2, double x)
{
    if (x <= 0 || x >= 1)
        return x <= 0 ? 0 : 1;

    // Newton's method inside a shrinking bracket: alone it diverges near vertical tangents.
    const Cubic curve{0, x1, x2, 1};
    double low = 0;
    double high = 1;
    double s = x;
    for (int i = 0; i < 80; ++i) {
        const double error = curve.at(s) - x;
        if (error == 0)
            break;
        (error < 0 ? low : high) = s;
        const double slope = curve.derivative(s);
        const double newton = slope > 0 ? s - error / slope : low - 1;
        const double next = newton >= low && newton <= high ? newton : (low + high) / 2;
        if (std::abs(next - std::exchange(s, next)) < 1e-12)
            break;
    }
    return s;
}

double startSlope(const Cubic &x, const Cubic &y)
{
    // A handle of no length leaves the direction to the next control point.
    for (const auto &[px, py] : {std::pair(x.p1, y.p1), {x.p2, y.p2}, {x.p3, y.p3}}) {
        if (px != x.p0)
            return (py - y.p0) / (px - x.p0);
        if (py != y.p0)
            return 0;
    }
    return 0;
}

double endSlope(const Cubic &x, const Cubic &y)
{
    return startSlope({x.p3, x.p2, x.p1, x.p0}, {y.p3, y.p2, y.p1, y.p0});
}

} // namespace fliptween
