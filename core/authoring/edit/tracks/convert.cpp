#include "authoring/edit/tracks/convert.h"

#include "authoring/edit/curves/fit.h"
#include "authoring/edit/curves/handles.h"
#include "authoring/edit/curves/key_order.h"
#include "authoring/edit/rounding.h"
#include "authoring/edit/tracks/key_transform.h"
#include "authoring/edit/tracks/track_shape.h"
#include "authoring/edit/tracks/tracks.h"
#include "authoring/edit/tracks/variation.h"
#include "authoring/files/text.h"
#include "runtime/editing/compiled_project.h"

namespace fliptween::edit {
namespace {

TrackShape numberShape(const CompiledProject &scene, TrackId id)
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

/// Seconds before the end at which no slow wave has started over yet.
constexpr double lastMoment = 1e-7;

/// The value that a loop runs into, just before it starts over.
double arrivingValue(const TrackShape &shape)
{
    const double duration = shape.animation().duration;
    const double limit = 2 * shape.at(duration - lastMoment) - shape.at(duration - 2 * lastMoment);
    return std::abs(limit - shape.at(duration)) < 1e-6 ? shape.at(duration) : limit;
}

/// Turns the events of a track's impacts into the animation's own.
void keepImpactEvents(Project &project, TrackId id, double duration)
{
    Project alone = project;
    Animation only{animationOf(project, id).id, "only", duration};
    only.tracks = {trackOf(project, id)};
    alone.animations = {only};
    alone.dropMachines();
    for (Node &node : alone.nodes)
        node.chase.reset();
    const auto scene = CompiledProject::withoutSwings(alone);
    for (const Cue &cue : scene.animations().front().cues)
        animationOf(project, id).events.edit().push_back({project.newId<Marker>(), snapToDecimal(cue.time), cue.name});
}

bool retimeWave(Project &project, TrackId id, double duration)
{
    Project retimed = project;
    Track &track = trackOf(retimed, id);
    const auto *wave = std::get_if<Wave>(&retimed.curveOf(track)->source);
    if (!wave || track.speed == 0 || variedSpeed.intervalIn(track))
        return false;
    const double cycle = wave->period * (track.alternate ? 2 : 1);
    const double cycles = std::max(1.0, std::round(std::abs(track.speed) * duration / cycle));
    track.speed = snapToDecimal(std::copysign(cycles * cycle / duration, track.speed));
    const auto scene = CompiledProject::withoutSwings(retimed);
    if (seamOf(numberShape(scene, id)) != Seam::Smooth)
        return false;
    project = std::move(retimed);
    return true;
}

/// Cuts a segment into Béziers if a single one would lose its bounces, swings or steps.
void keepDetail(Project &project, KeyedCurve &curve, std::size_t first)
{
    const Ease &own = curve.keys[first].ease;
    if (!segmentHandles(curve, first) && !std::holds_alternative<ease::Linear>(own)
        && !std::holds_alternative<ease::Hold>(own))
        insertKey(project, curve, (curve.keys[first].time + curve.keys[first + 1].time) / 2, {});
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
    const auto scene = CompiledProject::withoutSwings(project);
    return std::max(1e-6, heightOf(numberShape(scene, track)) / 100);
}

void convertToKeys(Project &project, TrackId id, double tolerance)
{
    const auto scene = CompiledProject::withoutSwings(project);
    const TrackShape shape = numberShape(scene, id);
    requireUnvaried(shape.track());
    const double duration = shape.animation().duration;
    // A loop never shows its very end, where a wave would already have started over.
    const bool loops = shape.animation().loop == LoopMode::Loop;
    const auto function = [&](double time) {
        return loops && time > duration - lastMoment ? arrivingValue(shape) : shape.at(time);
    };
    std::vector<Key> keys = fitKeys(function, shape.breaks(0, duration, 200'000), tolerance);
    for (Key &key : keys)
        key.id = project.newId<Key>();

    if (!shape.track().impactEvent.empty())
        keepImpactEvents(project, id, duration);
    Track &track = trackOf(project, id);
    Track plain{track.id, track.node, track.property, Curve{KeyedCurve{std::move(keys)}}};
    plain.add = track.add;
    plain.extras = track.extras;
    track = std::move(plain);
    if (Animation &animation = animationOf(project, id); durationOf(project, animation.id) > duration + instant)
        animation.duration = snapToDecimal(duration);
}

KeyedCurve &makePlainKeys(Project &project, TrackId id)
{
    Track &track = trackOf(project, id);
    if (track.reading() != Reading{} || track.delay != 0)
        requireUnvaried(track);
    const Curve *curve = project.curveOf(track);
    const KeyedCurve *keys = curve ? curve->keyed() : nullptr;
    if (keys && keys->before == Extrapolation::Hold && keys->after == Extrapolation::Hold && !track.alternate
        && track.speed > 0) {
        makeCurveUnique(project, id);
        remapKeys(keysOf(project, track).keys.edit(), {1 / track.speed, track.gain}, {track.delay, track.offset});
        track.speed = track.gain = 1;
        track.delay = track.offset = 0;
    } else if (kindOf(track.property) == ValueKind::Number) {
        convertToKeys(project, id, usualTolerance(project, id));
    } else {
        fail(Text::tr("The track of \"%1\" does not repeat in step with the animation, and cannot become keys.")
                 .arg(qString(nameOf(track.property))));
    }
    return keysOf(project, id);
}

Seam seamOf(const TrackShape &shape)
{
    const double duration = shape.animation().duration;
    if (shape.animation().loop != LoopMode::Loop || duration < 1e-3
        || kindOf(shape.track().property) != ValueKind::Number || shape.track().property == Property::Order)
        return Seam::Smooth;
    const double height = std::max(heightOf(shape), 1e-6);
    double gap = arrivingValue(shape) - shape.at(0);
    if (shape.track().property == Property::Rotation)
        gap = std::remainder(gap, 360);
    if (std::abs(gap) > height * 2e-3) {
        // Another track may make up for it, as when one drops a ball and one lifts it back.
        const double totalGap = shape.totalAt(duration - 4 * instant) - shape.totalAt(0);
        return std::abs(totalGap) > height * 2e-3 ? Seam::ValueJumps : Seam::Smooth;
    }
    const double kink = shape.speedAt(duration, End::Last) - shape.speedAt(0);
    return std::abs(kink) * duration > height * 0.1 ? Seam::SpeedJumps : Seam::Smooth;
}

void closeSeam(Project &project, TrackId id)
{
    const auto scene = CompiledProject::withoutSwings(project);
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
    insertKey(project, curve, 0, {});
    insertKey(project, curve, duration, {});
    const auto endIndex = [&] {
        return static_cast<std::size_t>(std::ranges::lower_bound(curve.keys, duration - instant, {}, &Key::time)
                                        - curve.keys.begin());
    };
    const auto startIndex = [&] { return indexOfKey(curve, keyAt(curve, 0)->id).value_or(0); };
    keepDetail(project, curve, endIndex() - 1);
    keepDetail(project, curve, startIndex());
    // Keys that crowd the seam would leave the join no room to turn.
    const double room = std::min(duration / 100, 0.004);
    std::erase_if(curve.keys.edit(), [&](const Key &key) {
        const double distance = std::min(key.time, duration - key.time);
        return distance > instant && distance < room;
    });
    const std::size_t first = startIndex();
    const std::size_t last = endIndex();

    // A spin keeps its whole turns.
    const double from = curve.keys[first].number();
    const double turn = 360 / trackOf(project, id).gain;
    const double turns = was.property == Property::Rotation ? std::round((curve.keys[last].number() - from) / turn) : 0;
    curve.keys.edit()[last].value = snapToDecimal(from + turns * turn);

    const KeySpline spline(curve);
    const double h = duration * 1e-6;
    const double leaving = (spline.at(2 * h) - spline.at(h)) / h;
    const double arriving = (spline.at(duration - h) - spline.at(duration - 2 * h)) / h;
    // One steep side must not throw the other's long segment far out of the curve's range.
    const double longest = std::max(curve.keys[first + 1].time, duration - curve.keys[last - 1].time);
    const double steepest = 2 * heightOf(shape) / std::abs(trackOf(project, id).gain) / longest;
    const double slope = std::round(std::clamp((leaving + arriving) / 2, -steepest, steepest) * 100) / 100;
    aim(curve, first, Side::Out, slope);
    aim(curve, last, Side::In, slope);
}

} // namespace fliptween::edit
