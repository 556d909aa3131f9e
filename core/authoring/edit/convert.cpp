#include "authoring/edit/convert.h"

#include "authoring/edit/fit.h"
#include "authoring/edit/handles.h"
#include "authoring/edit/key_transform.h"
#include "authoring/edit/tidy.h"
#include "authoring/edit/track_shape.h"
#include "authoring/edit/tracks.h"
#include "authoring/files/text.h"
#include "runtime/playback/compile.h"

namespace fliptween::edit {
namespace {

TrackShape numberShape(const Scene &scene, TrackId id)
{
    const auto shape = TrackShape::of(scene, id);
    if (!shape || kindOf(shape->track().property) != ValueKind::Number)
        fail(Text::tr("Select a track of numbers first."));
    return *shape;
}

double heightOf(const TrackShape &shape)
{
    const auto [low, high] = shape.range();
    return high - low;
}

bool retimeWave(Project &project, TrackId id, double duration)
{
    Project retimed = project;
    Track &track = trackOf(retimed, id);
    const auto *wave = std::get_if<Wave>(&retimed.curveOf(track)->source);
    if (!wave || track.speed == 0)
        return false;
    const double cycle = wave->period * (track.alternate ? 2 : 1);
    const double cycles = std::max(1.0, std::round(std::abs(track.speed) * duration / cycle));
    track.speed = tidy(std::copysign(cycles * cycle / duration, track.speed));
    const Scene scene = compile(retimed);
    if (seamOf(numberShape(scene, id)) != Seam::Smooth)
        return false;
    project = std::move(retimed);
    return true;
}

/// Gives a key a handle with that slope, making its segment a Bézier if it is not one.
void aim(KeyedCurve &curve, std::size_t key, Side side, double slope)
{
    const std::size_t first = side == Side::In ? key - 1 : key;
    if (!segmentHandles(curve, first)) {
        const Vec2 chord{curve.keys[first + 1].time - curve.keys[first].time,
                         curve.keys[first + 1].number() - curve.keys[first].number()};
        std::vector<Key> &keys = curve.keys.edit();
        keys[first].out = Vec2{1, easeSlope(keys[first].ease, End::First) * chord.y / chord.x} * (chord.x / 3);
        keys[first + 1].in = Vec2{1, easeSlope(keys[first].ease, End::Last) * chord.y / chord.x} * (-chord.x / 3);
        keys[first].ease = ease::Handles{};
    }
    const double width = curve.keys[first + 1].time - curve.keys[first].time;
    const double reach =
        std::max(std::abs(handleOf(curve, key, side).value_or(Vec2{}).x), width / 4) * (side == Side::In ? -1 : 1);
    requireHandle(curve, key, side, {reach, reach * slope});
}

} // namespace

double usualTolerance(const Project &project, TrackId track)
{
    const Scene scene = compile(project);
    return std::max(1e-6, heightOf(numberShape(scene, track)) / 100);
}

void convertToKeys(Project &project, TrackId id, double tolerance)
{
    const Scene scene = compile(project);
    const TrackShape shape = numberShape(scene, id);
    const double duration = shape.animation().duration;
    // Just short of the end, where a wave would already have started over.
    const auto function = [&](double time) { return shape.at(std::min(time, duration - 4 * instant)); };
    std::vector<Key> keys = fitKeys(function, shape.breaks(0, duration, 200'000), tolerance);
    for (Key &key : keys)
        key.id = project.newId<Key>();

    Animation &animation = animationOf(project, id);
    for (const Cue &cue : shape.animation().cues) {
        if (cue.name == shape.track().impactEvent && cue.node != noIndex && cue.time <= duration)
            animation.events.edit().push_back({project.newId<Marker>(), tidy(cue.time), cue.name});
    }
    Track &track = trackOf(project, id);
    Track plain{track.id, track.node, track.property, Curve{KeyedCurve{std::move(keys)}}};
    plain.add = track.add;
    plain.extras = track.extras;
    track = std::move(plain);
}

Seam seamOf(const TrackShape &shape)
{
    const double duration = shape.animation().duration;
    if (shape.animation().loop != LoopMode::Loop || duration < 1e-3
        || kindOf(shape.track().property) != ValueKind::Number)
        return Seam::Smooth;
    const double height = std::max(heightOf(shape), 1e-6);
    double gap = shape.at(duration - 4 * instant) - shape.at(0);
    if (shape.track().property == Property::Rotation)
        gap = std::remainder(gap, 360);
    if (std::abs(gap) > height * 2e-3)
        return Seam::ValueJumps;
    const double kink = shape.speedAt(duration, End::Last) - shape.speedAt(0);
    return std::abs(kink) * duration > height * 0.1 ? Seam::SpeedJumps : Seam::Smooth;
}

void closeSeam(Project &project, TrackId id)
{
    const Scene scene = compile(project);
    const TrackShape shape = numberShape(scene, id);
    const double duration = shape.animation().duration;
    if (seamOf(shape) == Seam::Smooth || retimeWave(project, id, duration))
        return;

    const Track &was = shape.track();
    const KeyedCurve *keys = shape.keys();
    const bool isPlain = keys && std::holds_alternative<Curve>(was.source) && was.speed == 1 && was.delay == 0
                         && !was.follow && !was.alternate && keys->before == Extrapolation::Hold
                         && keys->after == Extrapolation::Hold;
    if (!isPlain)
        convertToKeys(project, id, usualTolerance(project, id));

    KeyedCurve &curve = keysOf(project, id);
    const KeyId start = insertKey(project, curve, 0, {});
    insertKey(project, curve, duration, {});
    const std::size_t first = indexOfKey(curve, start).value_or(0);
    const auto last = static_cast<std::size_t>(std::ranges::lower_bound(curve.keys, duration - instant, {}, &Key::time)
                                               - curve.keys.begin());
    curve.keys.edit()[last].value = curve.keys[first].value;

    const KeySpline spline(curve);
    const double h = duration * 1e-6;
    const double leaving = (spline.at(2 * h) - spline.at(h)) / h;
    const double arriving = (spline.at(duration - h) - spline.at(duration - 2 * h)) / h;
    const double slope = std::round((leaving + arriving) * 50) / 100;
    aim(curve, first, Side::Out, slope);
    aim(curve, last, Side::In, slope);
}

} // namespace fliptween::edit
