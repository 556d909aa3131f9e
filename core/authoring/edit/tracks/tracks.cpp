#include "authoring/edit/tracks/tracks.h"

#include "authoring/edit/curves/keys.h"
#include "authoring/edit/rounding.h"
#include "authoring/edit/tracks/convert.h"
#include "authoring/edit/tracks/variation.h"
#include "authoring/files/text.h"
#include "runtime/editing/compiled_project.h"
#include "runtime/model/names.h"

namespace fliptween::edit {
namespace {

const std::vector<Color> startingPalette{{1, 0.4, 0.4}, {1, 0.8, 0.2}, {0.4, 0.8, 0.4}, {0.4, 0.6, 1}};

KeyedCurve restingKeys(Project &project, const Track &track, double duration)
{
    KeyValue value = track.add ? KeyValue(0.0) : partOf(project.nodes, track.node).rest.get(track.property);
    if (value == KeyValue(FrameId{})) {
        const auto sheet = std::ranges::find_if(project.sheets, [](const Sheet &s) { return !s.frames.empty(); });
        if (sheet == project.sheets.end())
            fail(Text::tr("There are no frames yet. Drop a sprite sheet on the window first."));
        value = sheet->frames.front().id;
    }
    KeyedCurve curve;
    setKey(project, curve, 0, value, easeFor(track.property));
    if (!isDiscrete(kindOf(value)))
        setKey(project, curve, duration > 0 ? duration : 1, value, easeFor(track.property));
    return curve;
}

/// Resets gain, offset, speed and the other options for reading the curve. The target, `add` and `follow` stay.
void resetReading(Track &track)
{
    Track fresh{track.id, track.node, track.property, track.source};
    fresh.add = track.add;
    fresh.follow = track.follow;
    fresh.extras = track.extras;
    track = std::move(fresh);
}

} // namespace

Animation &animationOf(Project &project, TrackId track)
{
    for (Animation &animation : project.animations) {
        if (findById(animation.tracks, track))
            return animation;
    }
    fail(Text::tr("Select a track first."));
}

Track &trackOf(Project &project, TrackId track)
{
    return partOf(animationOf(project, track).tracks, track);
}

double durationOf(const Project &project, AnimationId id)
{
    const Animation &animation = partOf(project.animations, id);
    return animation.duration ? *animation.duration
                              : snapToDecimal(CompiledProject::withoutSwings(project).scene().duration(animation.name));
}

double defaultAmplitude(const Project &project, Property property)
{
    const PropertyInfo info = infoOf(property);
    return info.amplitude * (info.unit == Unit::Pixels ? std::ceil(project.stage.height / 8.0) : 1);
}

TrackId addTrack(Project &project, AnimationId id, NodeId node, Property property)
{
    const double duration = durationOf(project, id);
    Animation &animation = partOf(project.animations, id);
    Track track{project.newId<Track>(), node, property};
    track.add = kindOf(property) == ValueKind::Number && std::ranges::any_of(animation.tracks, [&](const Track &t) {
                    return t.node == node && t.property == property;
                });
    KeyedCurve curve = restingKeys(project, track, duration);
    if (property == Property::Progress && !track.add) {
        curve.keys.edit().front().ease = ease::Linear{};
        curve.keys.edit().back().value = 1.0;
    }
    track.source = Curve{std::move(curve)};
    return animation.tracks.emplace_back(std::move(track)).id;
}

Curve copyOf(Project &project, Curve curve)
{
    if (auto *keyed = std::get_if<KeyedCurve>(&curve.source)) {
        for (Key &key : keyed->keys.edit())
            key.id = project.newId<Key>();
    }
    return curve;
}

TrackId duplicateTrack(Project &project, TrackId id)
{
    std::vector<Track> &tracks = animationOf(project, id).tracks;
    Track copy = trackOf(project, id);
    copy.id = project.newId<Track>();
    copy.recipe.reset();
    if (const auto *curve = std::get_if<Curve>(&copy.source))
        copy.source = copyOf(project, *curve);
    return tracks.insert(std::ranges::find(tracks, id, &Track::id) + 1, std::move(copy))->id;
}

void remapValues(Track &track, double scale, double shift)
{
    const auto remapped = [=](double value) { return snapToDecimal(scale * value + shift) + 0.0; };
    if (track.follow && track.follow->from)
        track.follow->from = remapped(*track.follow->from);
    if (track.follow && track.follow->velocity)
        *track.follow->velocity *= scale;
    auto *own = std::get_if<Curve>(&track.source);
    if (!own || !own->keyed() || track.gain != 1 || track.offset != 0 || track.alternate || track.recipe
        || track.vary) {
        if (track.vary && track.vary->gain)
            track.vary->gain = {snapToDecimal(scale * track.vary->gain->low),
                                snapToDecimal(scale * track.vary->gain->high)};
        if (track.vary && track.vary->offset)
            track.vary->offset = {remapped(track.vary->offset->low), remapped(track.vary->offset->high)};
        track.gain = snapToDecimal(scale * track.gain);
        track.offset = remapped(track.offset);
        return;
    }
    for (Key &key : std::get<KeyedCurve>(own->source).keys.edit()) {
        key.value = remapped(key.number());
        for (std::optional<Vec2> *handle : {&key.in, &key.out}) {
            if (*handle)
                (*handle)->y = (*handle)->y * scale + 0.0;
        }
    }
}

void removeTrack(Project &project, TrackId id)
{
    std::erase_if(animationOf(project, id).tracks, [id](const Track &track) { return track.id == id; });
}

void setCurveKind(Project &project, TrackId id, CurveKind kind)
{
    const double stated = durationOf(project, animationOf(project, id).id);
    const double duration = stated > 0 ? stated : 1;
    Track &track = trackOf(project, id);
    if (kind == CurveKind::Keys && kindOf(track.property) == ValueKind::Number) {
        convertToKeys(project, id, usualTolerance(project, id));
        return;
    }
    resetReading(track);
    if (kind == CurveKind::Keys) {
        track.follow.reset();
        track.source = Curve{restingKeys(project, track, duration)};
        return;
    }
    if (track.property == Property::Frame)
        fail(Text::tr("Frames come from a clip or from keys."));

    const double amplitude = defaultAmplitude(project, track.property);
    const bool isNumber = kindOf(track.property) == ValueKind::Number;
    track.source = Curve{startingCurve(kind, duration, amplitude)};
    track.gain = infoOf(kind).hasAmplitude ? std::copysign(1.0, amplitude) : amplitude;
    track.offset = isNumber && !track.add ? partOf(project.nodes, track.node).rest[track.property] : 0;
    if (kindOf(track.property) == ValueKind::Color)
        track.palette = startingPalette;
    // Only keys have an end from which the animation could take its duration, so it must now state one.
    Animation &animation = animationOf(project, id);
    if (durationOf(project, animation.id) != duration)
        animation.duration = duration;
}

void readImpacts(Track &track, bool on)
{
    track.impacts = on ? std::optional(0.12) : std::nullopt;
    if (on && track.property == Property::Stretch) {
        setOwnNumber(track, variedGain, -0.4);
        setOwnNumber(track, variedOffset, track.add ? 0 : 1);
    }
}

void setSource(Project &project, TrackId id, const TrackSource &source)
{
    Track &track = trackOf(project, id);
    Animation &animation = animationOf(project, id);
    const double duration = durationOf(project, animation.id);
    track.source = source;
    const Curve *curve = project.curveOf(track);
    const ValueKind given = curve ? curve->kind() : ValueKind::Frame;
    if (given != kindOf(track.property) && (given != ValueKind::Number || track.property == Property::Frame))
        fail(
            Text::tr("That cannot drive \"%1\": its values are of another kind.").arg(qString(nameOf(track.property))));
    if (!curve || curve->kind() != ValueKind::Number) {
        track.follow.reset();
        resetReading(track);
    } else if (kindOf(track.property) == ValueKind::Color && track.palette.empty()) {
        track.palette = startingPalette;
    }
    if (!curve || !std::holds_alternative<Bounce>(curve->source)) {
        track.impacts.reset();
        track.impactEvent.clear();
    } else if (track.property == Property::Stretch && !track.impacts) {
        readImpacts(track, true); // A height in pixels would be far too large as a stretch.
    }
    if (duration > 0 && durationOf(project, animation.id) == 0)
        animation.duration = duration;
}

CurveId shareCurve(Project &project, TrackId id)
{
    Track &track = trackOf(project, id);
    const auto *curve = std::get_if<Curve>(&track.source);
    if (!curve)
        fail(Text::tr("Only a track's own curve can be shared."));
    const std::string name = partOf(project.nodes, track.node).name + '-' + std::string(nameOf(track.property));
    project.curves.push_back({project.newId<SharedCurve>(), freeNameIn(project.curves, name), *curve});
    return track.source.emplace<CurveId>(project.curves.back().id);
}

void makeCurveUnique(Project &project, TrackId id)
{
    Track &track = trackOf(project, id);
    if (std::holds_alternative<CurveId>(track.source))
        track.source = copyOf(project, *project.curveOf(track));
}

void removeSharedCurve(Project &project, CurveId curve)
{
    for (const TrackId user : usersOf(project, curve))
        makeCurveUnique(project, user);
    std::erase_if(project.curves, [curve](const SharedCurve &shared) { return shared.id == curve; });
}

std::vector<TrackId> usersOf(const Project &project, CurveId curve)
{
    std::vector<TrackId> users;
    for (const Animation &animation : project.animations) {
        for (const Track &track : animation.tracks) {
            if (plays(track, curve))
                users.push_back(track.id);
        }
    }
    return users;
}

} // namespace fliptween::edit
