#include "authoring/edit/tracks/posing.h"

#include "authoring/edit/curves/cycle.h"
#include "authoring/edit/rounding.h"
#include "authoring/edit/tracks/key_transform.h"
#include "authoring/edit/tracks/tracks.h"
#include "authoring/edit/tracks/variation.h"
#include "authoring/files/text.h"
#include "runtime/editing/compiled_project.h"

namespace fliptween::edit {
namespace {

template<class Wanted>
const Track *lastTrack(const Project &project, const Moment &moment, Property property, Wanted wanted)
{
    const Track *last = nullptr;
    if (const Animation *animation = findById(project.animations, moment.animation)) {
        for (const Track &track : animation->tracks)
            last = track.node == moment.node && track.property == property && wanted(track) ? &track : last;
    }
    return last;
}

/// The time of the key at a loop's end, if `time` is its start and the two keys make a closed seam. Posing the end
/// leaves the start alone, as that is how a spin or a fade is keyed.
std::optional<double> twinOfEnd(const Project &project, const Moment &moment, const Track &track,
                                const KeyedCurve &curve, double time)
{
    if (partOf(project.animations, moment.animation).loop != LoopMode::Loop || curve.keys.size() < 2)
        return std::nullopt;
    const Key &first = curve.keys.front();
    const Key &last = curve.keys.back();
    if (keyAt(curve, time) != &first || first.value != last.value || isDiscrete(kindOf(first.value)) || track.alternate)
        return std::nullopt;
    const bool spansLoop = keyAt(curve, track.toCurveTime(0)) == &first
                           && keyAt(curve, track.toCurveTime(durationOf(project, moment.animation))) == &last;
    return spansLoop ? std::optional(last.time) : std::nullopt;
}

KeySet setKeyAtMoment(Project &project, const Moment &moment, Property property, const KeyValue &from, KeyValue to,
                      const Ease &ease)
{
    if (to == KeyValue(FrameId{}))
        fail(Text::tr("A key needs a frame. To show nothing, key the node's visibility."));
    const TrackId id = keyedOrNewTrack(project, moment, property);
    const Track &track = trackOf(project, id);
    KeyedCurve &curve = keysOf(project, id);
    const double shownTime = track.toCurveTime(moment.time);
    const double time = timeInCycle(curve, shownTime);
    if (kindOf(to) == ValueKind::Number) {
        const KeySpline spline(curve);
        const double sign = track.alternate && spline.inOddCycle(shownTime) ? -1 : 1;
        const double wanted = sign * spline.at(time) + (std::get<double>(to) - std::get<double>(from)) / track.gain;
        // A key at the shown time itself lies in the first cycle, which is never negated.
        to = snapToDecimal(time == shownTime ? wanted : sign * wanted);
    }
    if (const std::optional<double> twin = twinOfEnd(project, moment, track, curve, time))
        setKey(project, curve, *twin, to, ease);
    return {setKey(project, curve, time, to, easeFor(property, ease)), id};
}

const Track *replacingTrack(const Project &project, const Moment &moment, Property property)
{
    return lastTrack(project, moment, property, [](const Track &track) { return !track.add; });
}

void shiftMotion(Project &project, TrackId id, double by)
{
    Track &track = trackOf(project, id);
    auto *own = std::get_if<Curve>(&track.source);
    if (own && own->keyed() && track.gain == 1 && !track.alternate && !track.vary) {
        for (Key &key : keysOf(project, track.id).keys.edit())
            key.value = snapToDecimal(key.number() + by);
    } else {
        setOwnNumber(track, variedOffset, snapToDecimal(track.offset + by));
    }
    if (track.follow && track.follow->from)
        *track.follow->from += by;
}

} // namespace

PropertyValues valuesAt(const CompiledProject &scene, const Moment &moment)
{
    const std::size_t node = scene.indexOf(moment.node);
    if (node == noIndex)
        return {};
    PropertyValues values = scene.project().nodes[node].rest;
    if (const std::size_t index = scene.indexOf(moment.animation); index != noIndex) {
        // Not wrapped, so that at a loop's end it is the last key that shows. The stage's handles are on the first
        // copy.
        const CompiledAnimation &animation = scene.animations()[index];
        if (const auto *own = animation.tracksOf(node)) {
            for (const std::size_t track : own->tracks)
                animation.tracks[track].apply(std::clamp(moment.time, 0.0, animation.duration), animation.duration,
                                              values, 0);
        }
    }
    return values;
}

const Track *keyedTrack(const Project &project, const Moment &moment, Property property)
{
    const Track *track = lastTrack(project, moment, property, [](const Track &) { return true; });
    const Curve *curve = track ? project.curveOf(*track) : nullptr;
    // Keys for a node that a recipe moves go on a track of their own, so that the recipe keeps its sliders.
    const bool takesKeys = curve && curve->keyed() && curve->kind() == kindOf(property) && track->gain != 0
                           && !(track->recipe && track->add);
    return takesKeys ? track : nullptr;
}

TrackId keyedOrNewTrack(Project &project, const Moment &moment, Property property)
{
    if (const Track *track = keyedTrack(project, moment, property)) {
        // One key holds a value for the whole animation. Once a loop gets a second, it must come back to the first.
        KeyedCurve &curve = keysOf(project, track->id);
        const Key only = curve.keys.front();
        const bool loops = partOf(project.animations, moment.animation).loop == LoopMode::Loop;
        if (loops && curve.keys.size() == 1 && !isDiscrete(kindOf(property))
            && !keyAt(curve, track->toCurveTime(moment.time))) {
            for (const double end : {0.0, durationOf(project, moment.animation)})
                setKey(project, curve, track->toCurveTime(end), only.value, easeFor(property));
        }
        return track->id;
    }
    const bool endsAsPosed = partOf(project.animations, moment.animation).loop == LoopMode::Once
                             && durationOf(project, moment.animation) > 0;
    const TrackId id = addTrack(project, moment.animation, moment.node, property);
    // A new progress track travels its path, but keying must not move anything.
    std::vector<Key> &keys = keysOf(project, id).keys.edit();
    keys.back().value = keys.front().value;
    // A loop must come back to its start. In an animation that plays once, an end key would undo the pose.
    if (endsAsPosed)
        keys.resize(1);
    return id;
}

double keyedValueAt(Project project, const Moment &moment, Property property)
{
    const Track &track = trackOf(project, keyedOrNewTrack(project, moment, property));
    return track.offset + track.gain * KeySpline(*project.curveOf(track)->keyed()).at(track.toCurveTime(moment.time));
}

void addHeldValue(Project &project, const Moment &moment, Property property, const KeyValue &value)
{
    if (value == KeyValue(FrameId{}))
        fail(Text::tr("To take a node's frame away, turn on Setup. To hide it in this animation, turn off visible."));
    KeyedCurve curve;
    setKey(project, curve, 0, value, easeFor(property));
    std::vector<Track> &tracks = partOf(project.animations, moment.animation).tracks;
    const auto first = std::ranges::find_if(
        tracks, [&](const Track &track) { return track.node == moment.node && track.property == property; });
    tracks.insert(first, {project.newId<Track>(), moment.node, property, Curve{std::move(curve)}});
}

Scope scopeOf(const Project &project, const Moment &moment, Property property, Keying keying)
{
    if (!moment.animation)
        return Scope::RestPose;
    const Track *keyed = keyedTrack(project, moment, property);
    const KeyedCurve *curve = keyed ? project.curveOf(*keyed)->keyed() : nullptr;
    // One key is a value for the whole animation, whatever its kind.
    const bool changesKey = curve
                            && (keyAt(*curve, keyed->toCurveTime(moment.time))
                                || (kindOf(property) != ValueKind::Number && curve->keys.size() > 1));
    if (changesKey || keying == Keying::Auto)
        return Scope::Key;
    return replacingTrack(project, moment, property) || project.animations.size() > 1 ? Scope::Animation
                                                                                      : Scope::RestPose;
}

KeySet setShownValue(Project &project, const Moment &moment, Property property, const KeyValue &from,
                     const KeyValue &to, Keying keying, const Ease &ease)
{
    if (from == to)
        return {};
    const Scope scope = scopeOf(project, moment, property, keying);
    if (scope == Scope::Key)
        return setKeyAtMoment(project, moment, property, from, to, ease);

    Node &node = partOf(project.nodes, moment.node);
    const bool isNumber = kindOf(property) == ValueKind::Number;
    const double by = isNumber ? std::get<double>(to) - std::get<double>(from) : 0;
    const KeyValue held = isNumber ? KeyValue(snapToDecimal(node.rest[property] + by)) : to;
    const Track *replacing = replacingTrack(project, moment, property);
    if (scope == Scope::RestPose) {
        node.rest.set(property, held);
        if (node.rest.frame)
            node.shape.reset();
    } else if (!replacing) {
        addHeldValue(project, moment, property, held);
    } else if (isNumber) {
        shiftMotion(project, replacing->id, by);
    } else if (keyedTrack(project, moment, property) && to != KeyValue(FrameId{})) {
        keysOf(project, replacing->id).keys.edit().front().value = to;
    } else {
        fail(Text::tr("A track drives that in this animation. Change the track, or turn on Auto-key."));
    }
    return {};
}

KeySet keyInPlace(Project &project, const Moment &moment, Property property, const Ease &ease)
{
    return setKeyAtMoment(project, moment, property, 0.0, 0.0, ease);
}

KeySet keyPose(Project &project, const Moment &moment, const Ease &ease)
{
    std::vector<Property> keyed;
    std::ranges::copy_if(allProperties, std::back_inserter(keyed),
                         [&](Property property) { return keyedTrack(project, moment, property) != nullptr; });
    KeySet keys;
    for (const Property property : keyed.empty() ? std::vector{Property::X, Property::Y, Property::Rotation} : keyed) {
        const TrackId id = keyedOrNewTrack(project, moment, property);
        const double time = trackOf(project, id).toCurveTime(moment.time);
        keys = keys.with({insertKey(project, keysOf(project, id), time, ease), id});
    }
    return keys;
}

KeySet toggleKey(Project &project, const Moment &moment, Property property, const KeyValue &shown, const Ease &ease)
{
    const Track *existing = keyedTrack(project, moment, property);
    const bool hadTrack = existing != nullptr;
    const std::size_t hadKeys = existing ? project.curveOf(*existing)->keyed()->keys.size() : 0;
    const TrackId id = keyedOrNewTrack(project, moment, property);
    KeyedCurve &curve = keysOf(project, id);
    const double time = timeInCycle(curve, trackOf(project, id).toCurveTime(moment.time));
    if (const Key *key = keyAt(curve, time); key && hadKeys == curve.keys.size()) {
        removeKeys(project, {key->id, id});
        return {};
    }
    const bool holdsShown = !hadTrack && kindOf(property) != ValueKind::Number && shown != KeyValue(FrameId{});
    return {holdsShown ? setKey(project, curve, time, shown, ease) : insertKey(project, curve, time, ease), id};
}

} // namespace fliptween::edit
