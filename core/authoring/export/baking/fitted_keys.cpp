#include "authoring/export/baking/fitted_keys.h"

#include "authoring/edit/curves/fit.h"

#include <span>

namespace fliptween::baking {
namespace {

/// Shares of the tolerance: for rounding values, and as much again for the handles' times.
constexpr double roundingShare = 1.0 / 16;
/// Vertices that one segment may stand for, which bounds the time that fitting takes.
constexpr std::size_t longestSegment = 2048;

/// To the fewest decimals that move it by no more than `error`.
double shortened(double value, double error)
{
    const double perUnit = std::pow(10, std::clamp(std::ceil(-std::log10(2 * error)), 0.0, 15.0));
    return std::round(value * perUnit) / perUnit;
}

/// The farthest key that one segment from the first of `points` reaches, by doubling and then halving the step.
std::size_t farthestFit(std::span<const Vec2> points, double tolerance)
{
    const auto fits = [&](std::size_t last) { return edit::closestSegment(points.first(last + 1)).error <= tolerance; };
    std::size_t reached = 1;
    std::size_t step = 1;
    for (; reached + step < points.size() && fits(reached + step); step *= 2)
        reached += step;
    while ((step /= 2) > 0) {
        if (reached + step < points.size() && fits(reached + step))
            reached += step;
    }
    return reached;
}

} // namespace

std::vector<Key> toFittedKeys(const Polyline &line, double tolerance)
{
    const double rounding = tolerance * roundingShare;
    const std::vector<Key> straight = toKeys(line, ValueKind::Number, rounding / 8);
    std::vector<Vec2> points;
    points.reserve(straight.size());
    for (const Key &key : straight)
        points.push_back({key.time, key.number()});

    std::vector<Key> keys{straight.front()};
    for (std::size_t first = 0, runEnd = 0; first + 1 < straight.size();) {
        // A run of straight lines ends at a hold or a jump, which stay as they are.
        runEnd = std::max(runEnd, first);
        while (runEnd + 1 < straight.size() && straight[runEnd].ease == Ease(ease::Linear{})
               && points[runEnd + 1].x > points[runEnd].x)
            ++runEnd;
        const auto run = std::span(points).subspan(first, std::min(runEnd - first, longestSegment) + 1);
        const std::size_t count = run.size() > 2 ? farthestFit(run, tolerance - 3 * rounding) : 1;
        keys.push_back(straight[first += count]);
        if (count == 1)
            continue;
        const edit::SegmentFit fit = edit::closestSegment(run.first(count + 1));
        const double third = (run[count].x - run[0].x) / 3;
        const double steepest = std::max({std::abs(fit.out), std::abs(fit.in),
                                          std::abs(run[count].y - run[0].y + fit.in - fit.out), rounding})
                                / third;
        const double reach = shortened(third, std::min(rounding / steepest, third / 16));
        Key &from = keys[keys.size() - 2];
        from.ease = Key().ease;
        from.out = {reach, shortened(fit.out, rounding)};
        keys.back().in = {-reach, shortened(fit.in, rounding)};
    }
    for (Key &key : keys)
        key.value = shortened(key.number(), rounding);
    return keys;
}

} // namespace fliptween::baking
