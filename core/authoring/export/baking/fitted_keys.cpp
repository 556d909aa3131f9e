#include "authoring/export/baking/fitted_keys.h"

#include "authoring/export/baking/bezier_fit.h"

#include <algorithm>
#include <cmath>

namespace fliptween::baking {
namespace {

/// Shares of the tolerance. A key's value is rounded by the first. A fit may stray by the second, and by the third once
/// its handles are rounded. What is left covers the gaps between the places where that is measured.
constexpr double valueRounding = 0.05;
constexpr double fitStray = 0.87;
constexpr double roundedStray = 0.93;
/// Vertices that one segment may stand for, which bounds the time that fitting takes.
constexpr std::size_t longestSegment = 2048;

/// To the fewest decimals that move it by no more than `error`.
double shortened(double value, double error)
{
    const double perUnit = std::pow(10, std::clamp(std::ceil(-std::log10(2 * error)), 0.0, 22.0));
    return std::round(value * perUnit) / perUnit;
}

/// With as few decimals as keep it within `tolerance`.
Handles shortened(const Handles &handles, Vertices vertices, double tolerance)
{
    const double width = vertices.back().x - vertices.front().x;
    for (const double share : {1.0, 0.1, 1e-2, 1e-3, 1e-5}) {
        const auto rounded = [&](Vec2 handle) {
            // Along its own line, which moves the curve least.
            const double time = shortened(handle.x, share * width / 50);
            return Vec2{time, shortened(handle.y * time / handle.x, std::max(share, 0.1) * tolerance)};
        };
        const Handles shorter{rounded(handles.out), rounded(handles.in)};
        if (strayOf(shorter, vertices) <= tolerance)
            return shorter;
    }
    return handles;
}

struct Reached {
    std::size_t vertex = 1;
    /// None for a straight line.
    std::optional<Handles> handles = {};
};

/// The farthest that one segment gets from the first vertex, found by doubling and then halving the step.
Reached farthestFit(Vertices vertices, double tolerance)
{
    Reached reached;
    const auto advances = [&](std::size_t step) {
        const std::size_t last = std::min(reached.vertex + step, vertices.size() - 1);
        const auto handles = last > reached.vertex ? fitBezier(vertices.first(last + 1), tolerance) : std::nullopt;
        if (handles)
            reached = {last, handles};
        return handles.has_value();
    };
    std::size_t step = 8;
    while (advances(step))
        step *= 2;
    while ((step /= 2) > 0)
        advances(step);
    return reached;
}

} // namespace

std::vector<Key> toFittedKeys(const Polyline &line, double tolerance)
{
    // Rounded finely at first, or each crest would become a hold, with keys of its own.
    std::vector<Key> straight = toKeys(line, ValueKind::Number, tolerance * valueRounding / 1000);
    std::vector<Vec2> points;
    points.reserve(straight.size());
    for (Key &key : straight) {
        key.value = shortened(key.number(), tolerance * valueRounding);
        points.push_back({key.time, key.number()});
    }

    std::vector<Key> keys{straight.front()};
    for (std::size_t first = 0, runEnd = 0; first + 1 < straight.size();) {
        // A run of straight lines ends at a hold or a jump, which stay as they are.
        runEnd = std::max(runEnd, first);
        while (runEnd + 1 < straight.size() && straight[runEnd].ease == Ease(ease::Linear{})
               && points[runEnd + 1].x > points[runEnd].x)
            ++runEnd;
        const Vertices run = Vertices(points).subspan(first, std::min(runEnd - first, longestSegment) + 1);
        const Reached reached = run.size() > 2 ? farthestFit(run, tolerance * fitStray) : Reached();
        keys.push_back(straight[first += reached.vertex]);
        if (!reached.handles)
            continue;
        const Handles handles = shortened(*reached.handles, run.first(reached.vertex + 1), tolerance * roundedStray);
        Key &from = keys[keys.size() - 2];
        from.ease = Key().ease;
        from.out = handles.out;
        keys.back().in = handles.in;
    }
    return keys;
}

} // namespace fliptween::baking
