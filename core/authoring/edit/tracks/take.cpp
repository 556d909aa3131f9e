#include "authoring/edit/tracks/take.h"

#include "authoring/edit/curves/handles.h"
#include "authoring/edit/curves/keys.h"
#include "authoring/edit/curves/stroke.h"
#include "authoring/edit/names.h"
#include "authoring/edit/rounding.h"
#include "authoring/edit/tracks/convert.h"
#include "authoring/edit/tracks/posing.h"
#include "authoring/edit/tracks/tracks.h"
#include "runtime/compiled/key_spline.h"

namespace fliptween::edit {

namespace {

/// Pixels. A stroke that ends this near to a value is taken to end on it.
constexpr double joinReach = 5;

std::vector<Key> keysOfMatch(const Stroke &stroke, double frame)
{
    const auto [ease, from, to] = *stroke.match;
    const double start = stroke.points.front().x;
    const double end = stroke.points.back().x;
    const auto keyFor = [&](double time, double value, const Ease &onward = {}) {
        return Key{{}, snapToDecimal(time), roundToPrecision(value, stroke.precision), onward};
    };
    // A move of a few frames would be another one if its ends were moved to frames.
    const double step = to.x - from.x > 10 * frame ? frame : 0.001;
    const auto tidy = [&](double time, double edge) {
        return std::abs(time - edge) <= step ? edge : std::round(time / step) * step;
    };
    std::vector keys{keyFor(tidy(from.x, start), from.y, ease), keyFor(tidy(to.x, end), to.y)};
    if (keys.front().time > start + instant)
        keys.insert(keys.begin(), keyFor(start, from.y, ease::Linear{}));
    if (keys.back().time < end - instant) {
        keys.back().ease = ease::Linear{};
        keys.push_back(keyFor(end, to.y));
    }
    return keys;
}

/// An end of `keys` takes the value of the curve that it joins, if it is near that. `lap` is the length of a loop,
/// whose one end joins the other.
void joinEnds(std::vector<Key> &keys, const KeyedCurve &curve, const Stroke &stroke, std::optional<double> lap)
{
    const double reach = std::min(joinReach * stroke.precision, strokeHeight(stroke.points.items()) / 20);
    // The hand's own ends decide, so that a join holds at every smoothness.
    const double first = stroke.points.front().y;
    const double last = stroke.points.back().y;
    const auto join = [&](Key &key, double drawn, double value, double within) {
        if (std::min(std::abs(drawn - value), std::abs(key.number() - value)) <= within)
            key.value = snapToDecimal(value);
    };
    const KeySpline old(curve);
    join(keys.front(), first, old.at(keys.front().time), reach);
    join(keys.back(), last, old.at(keys.back().time), reach);
    const bool startsLap = lap && keys.front().time < instant;
    const bool endsLap = lap && keys.back().time > *lap - instant;
    if (startsLap && endsLap)
        join(keys.back(), last - first + keys.front().number(), keys.front().number(), 2 * reach);
    else if (endsLap)
        join(keys.back(), last, old.at(0), 2 * reach);
    else if (startsLap)
        join(keys.front(), first, old.at(*lap), 2 * reach);
}

/// What lies before the first of `keys` and after the last keeps its shape, as far as their values allow.
void replaceStretch(Project &project, KeyedCurve &curve, std::vector<Key> keys)
{
    const double from = keys.front().time;
    const double to = keys.back().time;
    insertKey(project, curve, from, {});
    insertKey(project, curve, to, {});
    const auto first = std::ranges::lower_bound(curve.keys, from - instant, {}, &Key::time) - curve.keys.begin();
    const auto end = std::ranges::upper_bound(curve.keys, to + instant, {}, &Key::time) - curve.keys.begin();
    const auto last = static_cast<std::size_t>(end - 1);
    keys.front().in = handleOf(curve, static_cast<std::size_t>(first), Side::In);
    keys.back().out = handleOf(curve, last, Side::Out);
    keys.back().ease = curve.keys[last].ease;
    for (Key &key : keys)
        key.id = project.newId<Key>();
    const KeyedCurve before = curve;
    std::vector<Key> &own = curve.keys.edit();
    own.insert(own.erase(own.begin() + first, own.begin() + end), keys.begin(), keys.end());
    keepHandles(curve, before);
}

/// Just before the track's first key after `time`, which a match must leave standing. Infinite if there is none.
double nextKeyTime(const Project &project, const Track *track, double time)
{
    double next = std::numeric_limits<double>::infinity();
    const Curve *curve = track ? project.curveOf(*track) : nullptr;
    for (const Key &key : curve && curve->keyed() ? curve->keyed()->keys : SharedList<Key>()) {
        if (const double shown = track->fromCurveTime(key.time); shown > time + instant)
            next = std::min(next, shown - 1 / project.stage.fps);
    }
    return next;
}

} // namespace

WrittenTake writeTake(Project &project, const Take &take)
{
    const double duration = durationOf(project, take.animation);
    const double frame = 1 / project.stage.fps;
    const bool loops = partOf(project.animations, take.animation).loop == LoopMode::Loop;
    WrittenTake written;
    KeyValue lastValue;
    for (const Stroke &stroke : take.strokes) {
        std::vector<Key> keys = take.usesMatches && stroke.match
                                    ? keysOfMatch(stroke, frame)
                                    : fitStroke(stroke.points.items(), {frame, stroke.precision, take.smoothness});
        const TrackId id =
            stroke.track ? stroke.track
                         : keyedOrNewTrack(project, {take.animation, stroke.node, keys.back().time}, stroke.property);
        KeyedCurve &curve = makePlainKeys(project, id);
        joinEnds(keys, curve, stroke, loops ? std::optional(duration) : std::nullopt);
        if (stroke.continuesLast)
            keys.front().value = lastValue;
        lastValue = keys.back().value;
        written = {written.track ? written.track : id, written.keys + keys.size()};
        replaceStretch(project, curve, std::move(keys));
    }
    if (durationOf(project, take.animation) != duration)
        partOf(project.animations, take.animation).duration = duration;
    return written;
}

void findMatches(const Project &project, Take &take)
{
    const double duration = durationOf(project, take.animation);
    for (Stroke &stroke : take.strokes) {
        // The second part of a performance that went round the loop must not run into its first.
        const auto isPart = [&](const Stroke &other) {
            return other.node == stroke.node && other.property == stroke.property;
        };
        const bool isWhole = std::ranges::count_if(take.strokes, isPart) == 1;
        const Track *track = stroke.track ? project.track(stroke.track)
                                          : keyedTrack(project, {take.animation, stroke.node}, stroke.property);
        stroke.match =
            matchStroke(stroke.points.items(),
                        isWhole ? std::min(duration, nextKeyTime(project, track, stroke.points.back().x)) : 0);
    }
}

} // namespace fliptween::edit
