#include "runtime/motion/bezier.h"

#include <initializer_list>
#include <utility>

namespace fliptween {

TimeCubic TimeCubic::of(double x1, double x2)
{
    // Automatic handles are thirds but for rounding, and need no search.
    const PowerCubic x = PowerCubic::of({0, x1, x2, 1});
    return std::abs(x.square) + std::abs(x.cube) < 1e-14 ? TimeCubic() : TimeCubic(x.linear, x.square);
}

double TimeCubic::refineFurther(double x, double s) const
{
    for (int i = 1; i < mostSteps; ++i) {
        if (step(x, s))
            return s;
    }
    return bisect(x);
}

double TimeCubic::bisect(double x) const
{
    if (x <= 0 || x >= 1)
        return x <= 0 ? 0 : 1;
    double s = 0.5;
    double reach = 0.25;
    for (int i = 0; i < 44 && at(s) != x; ++i, reach /= 2)
        s += at(s) < x ? reach : -reach;
    return s;
}

double bezierParameter(double x1, double x2, double x)
{
    return clampFromZero(x > 0 && x < 1 ? TimeCubic::of(x1, x2).parameterAt(x) : x, 1);
}

double startSlope(const Cubic &x, const Cubic &y)
{
    // A handle of no length leaves the direction to the next control point.
    for (const auto &[px, py] : {std::pair(x.p1, y.p1), {x.p2, y.p2}, {x.p3, y.p3}}) {
        if (px != x.p0)
            return finiteOrZero((py - y.p0) / (px - x.p0));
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
