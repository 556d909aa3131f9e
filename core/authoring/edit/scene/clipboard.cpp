#include "authoring/edit/scene/clipboard.h"

#include "authoring/edit/curves/key_order.h"
#include "authoring/edit/rounding.h"
#include "authoring/edit/scene/arrange.h"
#include "authoring/edit/tracks/animations.h"
#include "authoring/edit/tracks/key_transform.h"
#include "authoring/edit/tracks/tracks.h"
#include "authoring/files/text.h"
#include "runtime/json/project_json.h"

namespace fliptween::edit {
namespace {

/// time' = timeShift + timeScale × time, and likewise the value.
void remap(std::vector<Key> &keys, Vec2 scale, Vec2 shift)
{
    for (Key &key : keys) {
        key.time = snapToDecimal(shift.x + scale.x * key.time);
        if (kindOf(key.value) == ValueKind::Number)
            key.value = snapToDecimal(shift.y + scale.y * key.number());
        for (std::optional<Vec2> *handle : {&key.in, &key.out}) {
            if (*handle)
                *handle = Vec2{(*handle)->x * scale.x, (*handle)->y * scale.y};
        }
        if (scale.x < 0)
            std::swap(key.in, key.out);
    }
    if (scale.x < 0)
        reverseOrder(keys);
}

bool takes(const Project &project, const Track &track, ValueKind kind)
{
    const Curve *curve = project.curveOf(track);
    return curve && curve->keyed() && curve->kind() == kind && track.gain != 0 && track.speed != 0;
}

FrameId frameNamed(const Project &project, const std::string &name)
{
    for (const Sheet &sheet : project.sheets) {
        if (const Frame *frame = findByName(sheet.frames, name))
            return frame->id;
    }
    fail(Text::tr("This project has no frame named \"%1\".").arg(qString(name)));
}

TrackId destination(Project &project, const Project &copied, const Track &source, const PasteTarget &target)
{
    const ValueKind kind = copied.curveOf(source)->kind();
    const Track *chosen = project.track(target.track);
    if (copied.animations.front().tracks.size() == 1 && chosen && takes(project, *chosen, kind))
        return chosen->id;

    const std::string &name = partOf(copied.nodes, source.node).name;
    const Node *node = copied.nodes.size() == 1 && target.node ? findById(project.nodes, target.node)
                                                               : findByName(project.nodes, name);
    if (!node)
        fail(Text::tr("This project has no node named \"%1\".").arg(qString(name)));
    std::vector<Track> &tracks = partOf(project.animations, target.animation).tracks;
    for (const Track &track : tracks) {
        if (track.node == node->id && track.property == source.property && track.add == source.add
            && takes(project, track, kind))
            return track.id;
    }
    Track made{project.newId<Track>(), node->id, source.property, Curve{KeyedCurve{}}};
    made.add = source.add;
    made.palette = source.palette;
    return tracks.emplace_back(std::move(made)).id;
}

} // namespace

std::string copyKeys(const Project &project, const KeySet &keys)
{
    Project copied;
    Animation animation{{project.lastId + 1}, "keys"};
    const double start = boundsOf(project, keys).value_or(KeyBounds{}).low.x;
    for (const Track *source : tracksOf(project, keys)) {
        const Track &track = *source;
        std::vector<Key> picked = keysIn(project, keys, track);
        if (picked.empty())
            continue;
        remap(picked, {track.speed == 0 ? 1 : 1 / track.speed, track.gain}, {track.delay - start, track.offset});
        if (!findById(copied.nodes, track.node))
            copied.nodes.push_back({track.node, partOf(project.nodes, track.node).name});
        if (track.property == Property::Frame)
            copied.sheets = project.sheets;
        Track copy{track.id, track.node, track.property, Curve{KeyedCurve{std::move(picked)}}};
        copy.add = track.add;
        copy.palette = track.palette;
        animation.tracks.push_back(std::move(copy));
    }
    copied.animations.push_back(std::move(animation));
    return writeProject(copied);
}

std::string copyEvents(const Animation &animation, const std::set<MarkerId> &markers)
{
    const std::vector<Marker> picked = markersIn(animation, markers);
    Project copied;
    const AnimationId holder = addAnimation(copied, "events");
    for (const Marker &marker : picked)
        addMarker(copied, holder, marker.time - picked.front().time, marker.name);
    return writeProject(copied);
}

Pasted paste(Project &project, std::string_view text, const PasteTarget &target)
{
    const Project copied = [&] {
        try {
            return readProject(text);
        } catch (const Error &) {
            return Project();
        }
    }();
    const auto hasKeys = [&](const Track &track) { return copied.curveOf(track) && copied.curveOf(track)->keyed(); };
    const Animation held = copied.animations.size() == 1 ? copied.animations.front() : Animation{};
    if ((held.tracks.empty() && held.events.empty()) || !std::ranges::all_of(held.tracks, hasKeys))
        fail(Text::tr("The clipboard holds no keys, events or easing."));

    std::set<MarkerId> markers;
    for (const Marker &marker : held.tracks.empty() ? held.events : SharedList<Marker>())
        markers.insert(addMarker(project, target.animation, target.time + marker.time, marker.name));
    std::vector<KeySet::Entry> made;
    for (const Track &source : held.tracks) {
        const TrackId id = destination(project, copied, source, target);
        const Track &track = trackOf(project, id);
        std::vector<Key> keys = copied.curveOf(source)->keyed()->keys.items();
        remap(keys, {track.speed, 1 / track.gain}, {track.toCurveTime(target.time), -track.offset / track.gain});
        for (Key &key : keys) {
            key.id = project.newId<Key>();
            if (const auto *frame = std::get_if<FrameId>(&key.value))
                key.value = frameNamed(project, copied.frame(*frame)->name);
            made.push_back({key.id, id});
        }
        mergeKeys(keysOf(project, id), std::move(keys));
    }
    return {KeySet(std::move(made)), std::move(markers)};
}

} // namespace fliptween::edit
