#include "runtime/motion/path.h"

#include "runtime/motion/basics.h"

#include <algorithm>

namespace fliptween {
namespace {

constexpr int stretchesPerCurve = 48;

double speedAt(const PathSegment &segment, double s)
{
    const Vec2 velocity = segment.derivative(s);
    return std::sqrt(velocity.x * velocity.x + velocity.y * velocity.y);
}

/// By three-point Gauss-Legendre quadrature.
double arcLength(const PathSegment &segment, double from, double to)
{
    const double middle = (from + to) / 2;
    const double side = (to - from) / 2 * std::sqrt(0.6);
    return (to - from)
           * (5 * speedAt(segment, middle - side) + 8 * speedAt(segment, middle) + 5 * speedAt(segment, middle + side))
           / 18;
}

/// The tangent's angle, in the turn that is nearest to `near`.
double angleNear(const PathSegment &segment, double s, double near)
{
    // Just inside the ends, where a handle of no length gives no direction.
    const Vec2 tangent = segment.derivative(std::clamp(s, 1e-9, 1 - 1e-9));
    if (tangent == Vec2{})
        return near;
    return near + std::remainder(std::atan2(tangent.y, tangent.x) * 180 / pi - near, 360);
}

} // namespace

MotionPath::MotionPath(PathOutline outline) : m_outline(std::move(outline))
{
    double angle = 0;
    for (std::size_t index = 0; index < m_outline.segments.size(); ++index) {
        const PathSegment &segment = m_outline.segments[index];
        const int count = segment.isLine ? 1 : stretchesPerCurve;
        for (int i = 0; i < count; ++i) {
            const double from = static_cast<double>(i) / count;
            const double to = (i + 1.0) / count;
            const double length = arcLength(segment, from, to);
            if (length <= 0)
                continue;
            angle = angleNear(segment, (from + to) / 2, angle);
            m_stretches.push_back({index, from, to, m_length, length, angle});
            m_length += length;
        }
    }
}

MotionPath::Sample MotionPath::at(double progress) const
{
    if (m_stretches.empty())
        return {m_outline.start};
    const double distance = std::clamp(progress, 0.0, 1.0) * m_length;
    const Stretch &stretch = *(std::ranges::upper_bound(m_stretches, distance, {}, &Stretch::distance) - 1);
    const PathSegment &segment = m_outline.segments[stretch.segment];

    const double wanted = distance - stretch.distance;
    double s = std::lerp(stretch.from, stretch.to, std::min(1.0, wanted / stretch.length));
    for (int i = 0; i < 12; ++i) {
        const double error = arcLength(segment, stretch.from, s) - wanted;
        const double speed = speedAt(segment, s);
        if (std::abs(error) <= 1e-12 * m_length || speed == 0)
            break;
        s = std::clamp(s - error / speed, stretch.from, stretch.to);
    }
    return {segment.at(s), angleNear(segment, s, stretch.angle)};
}

} // namespace fliptween
