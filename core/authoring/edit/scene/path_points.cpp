#include "authoring/edit/scene/path_points.h"

#include "runtime/motion/scanner.h"

#include <array>
#include <cmath>

namespace fliptween::edit {
namespace {

constexpr std::array controls{&Cubic::p0, &Cubic::p1, &Cubic::p2, &Cubic::p3};

Vec2 controlOf(const PathSegment &segment, std::size_t control)
{
    return {segment.x.*controls.at(control), segment.y.*controls.at(control)};
}

void shift(PathSegment &segment, std::size_t control, Vec2 by)
{
    segment.x.*controls.at(control) += by.x;
    segment.y.*controls.at(control) += by.y;
}

std::string pointText(Vec2 point)
{
    return numberText(std::round(point.x * 1000) / 1000) + ',' + numberText(std::round(point.y * 1000) / 1000);
}

bool startsAfresh(const PathOutline &outline, std::size_t segment)
{
    return segment == 0 || controlOf(outline.segments[segment], 0) != controlOf(outline.segments[segment - 1], 3);
}

} // namespace

std::vector<PathPoint> pathPoints(const PathOutline &outline)
{
    std::vector<PathPoint> points;
    for (std::size_t i = 0; i < outline.segments.size(); ++i) {
        for (std::size_t control = startsAfresh(outline, i) ? 0 : 1; control < controls.size(); ++control) {
            const PathPoint point{i, control, controlOf(outline.segments[i], control)};
            if (point.isEnd() || !outline.segments[i].isLine)
                points.push_back(point);
        }
    }
    return points;
}

std::string movePathPoint(PathOutline outline, const PathPoint &point, Vec2 to)
{
    const Vec2 by = to - point.position;
    if (!point.isEnd())
        shift(outline.segments[point.segment], point.control, by);
    for (PathSegment &segment : outline.segments) {
        for (const auto &[end, handle] : {std::pair<std::size_t, std::size_t>(0, 1), {3, 2}}) {
            if (point.isEnd() && controlOf(segment, end) == point.position) {
                shift(segment, end, by);
                shift(segment, handle, by);
            }
        }
    }

    std::string text;
    for (std::size_t i = 0; i < outline.segments.size(); ++i) {
        const auto at = [&](std::size_t control) { return pointText(controlOf(outline.segments[i], control)); };
        if (startsAfresh(outline, i))
            text += (i == 0 ? "M" : " M") + at(0);
        text += outline.segments[i].isLine ? " L" + at(3) : " C" + at(1) + ' ' + at(2) + ' ' + at(3);
    }
    return text;
}

} // namespace fliptween::edit
