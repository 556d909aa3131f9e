#include "runtime/motion/two_bones.h"

#include "runtime/motion/angle.h"
#include "runtime/motion/basics.h"

#include <algorithm>
#include <cmath>

namespace fliptween {

namespace {

double lengthOf(Vec2 v)
{
    return std::sqrt(v.x * v.x + v.y * v.y);
}

Vec2 turned(Vec2 v, double degrees)
{
    const Vec2 unit = unitVector(degrees);
    return {unit.x * v.x - unit.y * v.y, unit.y * v.x + unit.x * v.y};
}

bool keepsAngles(const Matrix &m)
{
    const double across = m.a * m.a + m.b * m.b;
    const double down = m.c * m.c + m.d * m.d;
    return std::abs(across - down) + std::abs(m.a * m.c + m.b * m.d) <= 1e-12 * across;
}

/// The bend, from 0 (straight) to 180 (folded), at which `spanAt` gives `distance`. Under an uneven scale the tip runs
/// on an ellipse, whose distance has no handy inverse.
template<class SpanAt>
double searchBend(SpanAt spanAt, double distance)
{
    constexpr int steps = 18;
    constexpr double step = 180.0 / steps;
    const bool foldsShort = spanAt(180) < distance;
    for (int i = steps - 1; i >= 0; --i) {
        double straighter = i * step;
        double bent = straighter + step;
        if ((spanAt(straighter) < distance) == foldsShort)
            continue;
        while (bent - straighter > 1e-11) {
            const double middle = (straighter + bent) / 2;
            ((spanAt(middle) < distance) == foldsShort ? bent : straighter) = middle;
        }
        return bent;
    }
    return foldsShort ? 0 : 180;
}

} // namespace

double angleBetween(Vec2 from, Vec2 to)
{
    if (from == Vec2{} || to == Vec2{})
        return 0;
    return finiteOrZero(std::atan2(from.x * to.y - from.y * to.x, from.x * to.x + from.y * to.y) * (180 / pi));
}

TwoBones::Rotations TwoBones::reach(Vec2 target, bool bendsClockwise, Rotations present) const
{
    const auto tipAt = [&](double rotation) { return upperShape.map(joint + turned(lower, rotation)); };
    const double upperLength = lengthOf(upperShape.map(joint));
    const double lowerLength = lengthOf(lower) * lengthOf({upperShape.a, upperShape.b});
    const double distance = lengthOf(target);

    Rotations solved = present;
    if (upperLength > 0 && lowerLength > 0) {
        const double straight = angleBetween(lower, joint);
        const bool isMirrored = upperShape.a * upperShape.d < upperShape.b * upperShape.c;
        const double side = bendsClockwise != isMirrored ? 1 : -1;
        const double cosine = (distance * distance - upperLength * upperLength - lowerLength * lowerLength)
                              / (2 * upperLength * lowerLength);
        const double bend =
            keepsAngles(upperShape)
                ? std::acos(std::clamp(finiteOrZero(cosine), -1.0, 1.0)) * (180 / pi)
                : searchBend([&](double degrees) { return lengthOf(tipAt(straight + side * degrees)); }, distance);
        solved.lower = straight + side * bend;
    }
    // A limb that is folded back onto its first joint points nowhere.
    if (const Vec2 tip = tipAt(solved.lower); distance > 0 && lengthOf(tip) > 1e-9 * upperLength)
        solved.upper = angleBetween(tip, target);
    return solved;
}

std::optional<Vec2> unmap(const Matrix &map, Vec2 point)
{
    const Vec2 from = point - Vec2{map.e, map.f};
    const Vec2 found =
        Vec2{map.d * from.x - map.c * from.y, map.a * from.y - map.b * from.x} * (1 / (map.a * map.d - map.b * map.c));
    return std::isfinite(found.x + found.y) ? std::optional(found) : std::nullopt;
}

} // namespace fliptween
