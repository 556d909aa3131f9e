#include "widgets/curves/plot.h"

#include "authoring/edit/tracks/key_transform.h"
#include "authoring/edit/tracks/variation.h"
#include "runtime/model/limits.h"

namespace fliptween {
namespace {

/// Not wrapped at the very end, so that the curve runs into its last key.
double shownTime(const CompiledAnimation &animation, double time)
{
    return animation.repeats() && (time < 0 || time > animation.duration) ? animation.localTime(time) : time;
}

} // namespace

void Plot::sampleTarget(std::span<double> times) const
{
    for (double &time : times)
        time = shownTime(shape.animation(), time);
    shape.target().sample(times, times);
}

void Plot::sample(std::span<double> times) const
{
    if (graph == Graph::Value && !shape.track().follow)
        sampleTarget(times);
    else
        std::ranges::transform(times, times.begin(), [this](double time) { return valueAt(time); });
}

double Plot::valueAt(double time) const
{
    const double duration = shape.animation().duration;
    const double local = shownTime(shape.animation(), time);
    if (graph == Graph::Speed)
        return finiteOrZero(shape.speedAt(local, local > duration - 1e-5 ? End::Last : End::First));
    return shape.track().follow
               ? shape.at(local)
               : shape.target().at(std::abs(local - duration) < instant ? duration - 4 * instant : local);
}

std::pair<double, double> Plot::range() const
{
    constexpr int speedSamples = 300;
    constexpr int bandSamples = 60;
    if (knownRange)
        return *knownRange;
    std::pair<double, double> result = graph == Graph::Value ? shape.range() : std::pair(0.0, 0.0);
    const auto include = [&](double value) {
        result = {std::min(result.first, value), std::max(result.second, value)};
    };
    if (graph == Graph::Speed) {
        // Samples avoid round times, as jumps and vertical tangents lie on those.
        for (int i = 0; i < speedSamples; ++i)
            include(valueAt(shape.animation().duration * (i + 0.41) / speedSamples));
    } else if (shape.keys()) {
        for (const Key &key : shape.keys()->keys)
            include(edit::shownAt(shape.track(), key).y);
    }
    for (int i = 0; hasBand() && i <= bandSamples; ++i) {
        const edit::Band band = edit::bandAt(shape, shape.animation().duration * i / bandSamples);
        include(band.lower.value);
        include(band.upper.value);
    }
    // A formula may come so near to infinity that the range's own size would overflow.
    const auto bounded = [](double value) { return std::clamp(value, -limits::magnitude, limits::magnitude); };
    return knownRange.emplace(bounded(result.first), bounded(result.second));
}

QPointF Plot::toCanvas(const TimeAxis &axis, Vec2 point) const
{
    const Vec2 shown = edit::shownAt(shape.track(), {{}, point.x, point.y});
    return {axis.toX(shown.x), map.toY(graph == Graph::Value ? shown.y : valueAt(shown.x))};
}

Vec2 Plot::toCurve(const TimeAxis &axis, QPointF at) const
{
    return {shape.track().toCurveTime(axis.toTime(at.x())), edit::curveValue(shape.track(), map.toValue(at.y()))};
}

std::vector<KeySpot> Plot::keySpots(const TimeAxis &axis, const SpotFilter &filter) const
{
    const Track &track = shape.track();
    const std::span<const Key> keys = shape.keys() ? filter.keysOf(track, *shape.keys(), axis) : std::span<const Key>();
    std::vector<KeySpot> spots;
    spots.reserve(keys.size());
    for (const Key &key : keys) {
        const Vec2 shown = edit::shownAt(track, key);
        spots.push_back({track.id,
                         key.id,
                         shown,
                         {axis.toX(shown.x), map.toY(graph == Graph::Value ? shown.y : valueAt(shown.x))}});
    }
    return spots;
}

} // namespace fliptween
