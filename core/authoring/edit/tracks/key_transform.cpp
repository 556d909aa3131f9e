#include "authoring/edit/tracks/key_transform.h"

#include "authoring/edit/curves/key_order.h"
#include "authoring/edit/rounding.h"
#include "authoring/edit/tracks/tracks.h"

#include <map>

namespace fliptween::edit {
namespace {

void changeKey(Key &key, const Track &track, const KeyChange &change)
{
    const Vec2 shown = shownAt(track, key);
    const Vec2 moved{change.time(shown.x), change.value(shown.y)};
    // What does not move keeps its exact number.
    if (moved.x != shown.x && track.speed != 0)
        key.time = snapToDecimal(track.toCurveTime(moved.x));
    if (moved.y != shown.y && kindOf(key.value) == ValueKind::Number)
        key.value = snapToDecimal(curveValue(track, moved.y, key.number()));
    for (std::optional<Vec2> *handle : {&key.in, &key.out}) {
        if (*handle && (change.time.scale != 1 || change.value.scale != 1))
            *handle =
                Vec2{snapToDecimal((*handle)->x * change.time.scale), snapToDecimal((*handle)->y * change.value.scale)};
    }
    if (change.time.scale < 0)
        std::swap(key.in, key.out);
}

std::optional<KeyBounds> boundsOf(const Project &project, const KeySet &keys, const std::vector<const Track *> &tracks)
{
    std::optional<KeyBounds> bounds;
    for (const Track *track : tracks) {
        for (const Key &key : project.curveOf(*track)->keyed()->keys) {
            if (!keys.contains(key.id, track->id))
                continue;
            const Vec2 at = shownAt(*track, key);
            const KeyBounds sofar = bounds.value_or(KeyBounds{at, at});
            bounds = {{std::min(sofar.low.x, at.x), std::min(sofar.low.y, at.y)},
                      {std::max(sofar.high.x, at.x), std::max(sofar.high.y, at.y)}};
        }
    }
    return bounds;
}

KeySet onOneTrackEach(const Project &project, const KeySet &keys, TrackId lead = {})
{
    std::map<CurveId, TrackId> chosen;
    std::map<TrackId, CurveId> curves;
    for (const Track *track : tracksOf(project, keys)) {
        if (const auto *shared = std::get_if<CurveId>(&track->source)) {
            TrackId &own = chosen[curves[track->id] = *shared];
            own = !own || track->id == lead ? track->id : own;
        }
    }
    if (chosen.size() == curves.size())
        return keys;
    std::vector entries(keys.begin(), keys.end());
    for (KeySet::Entry &entry : entries)
        entry.track = curves.contains(entry.track) ? chosen[curves[entry.track]] : entry.track;
    return KeySet(std::move(entries));
}

/// Whether each of its keys starts a span in which its value shows.
bool holdsValues(const Project &project, const Track &track)
{
    return isDiscrete(project.curveOf(track)->kind()) && track.speed > 0;
}

/// When the first of the keys that follow the picked ones comes, or else the animation ends.
double endOfHolds(Project &project, const KeySet &keys)
{
    double end = durationOf(project, animationOf(project, keys.tracks().front()).id);
    for (Track *track : tracksOf(project, keys)) {
        const std::vector<Key> &all = keysOf(project, *track).keys.items();
        const auto last = std::find_if(all.rbegin(), all.rend(), [&](const Key &key) { return keys.contains(key.id); });
        if (last != all.rbegin())
            end = std::min(end, track->fromCurveTime(last.base()->time));
    }
    return end;
}

struct Mirror {
    /// In the animation's time.
    double pivot = 0;
    /// A key at the very end only closes the span before it, so it stays.
    KeyId closing = {};
};

/// Puts each picked key where its span ends, which is where its mirror image must start.
Mirror moveToEndsOfHolds(KeyedCurve &curve, const Track &track, const KeySet &keys, const KeyBounds &bounds)
{
    std::vector<Key *> picked;
    for (Key &key : curve.keys.edit()) {
        if (keys.contains(key.id))
            picked.push_back(&key);
    }
    Mirror mirror{bounds.centre().x};
    if (picked.empty())
        return mirror;
    double end = track.toCurveTime(bounds.high.x);
    // A cycle is reversed within itself, to keep its period.
    if (picked.back() == &curve.keys.back() && curve.after != Extrapolation::Hold
        && curve.after != Extrapolation::Linear) {
        end = picked.back()->time;
        mirror.pivot = track.fromCurveTime((picked.front()->time + end) / 2);
    }
    if (picked.back()->time > end - instant) {
        mirror.closing = picked.back()->id;
        picked.pop_back();
    }
    for (std::size_t i = 0; i < picked.size(); ++i)
        picked[i]->time = i + 1 < picked.size() ? picked[i + 1]->time : end;
    return mirror;
}

} // namespace

std::vector<Key> keysIn(const Project &project, const KeySet &keys, const Track &track)
{
    std::vector<Key> picked;
    if (const Curve *curve = project.curveOf(track); curve && curve->keyed())
        std::ranges::copy_if(curve->keyed()->keys, std::back_inserter(picked),
                             [&](const Key &key) { return keys.contains(key.id, track.id); });
    return picked;
}

void transformKeys(Project &project, const KeySet &keys, const std::function<KeyChange(const Track &)> &change,
                   TrackId lead)
{
    const KeySet once = onOneTrackEach(project, keys, lead);
    for (Track *track : tracksOf(project, once)) {
        const KeyChange own = change(*track);
        KeyedCurve &curve = keysOf(project, *track);
        const bool keepsTimes = own.time.shift == 0 && own.time.scale == 1;
        std::vector<Key> kept;
        std::vector<Key> moved;
        kept.reserve(curve.keys.size());
        for (const Key &key : curve.keys) {
            if (!once.contains(key.id, track->id))
                kept.push_back(key);
            else // In place if it can be, so that one key of a jump does not replace the other.
                changeKey((keepsTimes ? kept : moved).emplace_back(key), *track, own);
        }
        curve.keys = std::move(kept);
        if (moved.empty())
            continue;
        if (own.time.scale < 0)
            reverseOrder(moved);
        mergeKeys(curve, std::move(moved));
    }
}

std::optional<KeyBounds> boundsOf(const Project &project, const KeySet &keys)
{
    return boundsOf(project, keys, tracksOf(project, keys));
}

void reverseKeys(Project &project, const KeySet &keys)
{
    const KeySet once = onOneTrackEach(project, keys);
    std::optional<KeyBounds> bounds = boundsOf(project, once);
    if (!bounds)
        return;
    const std::vector<Track *> tracks = tracksOf(project, once);
    if (std::ranges::all_of(tracks, [&](const Track *track) { return holdsValues(project, *track); }))
        bounds->high.x = std::max(bounds->high.x, endOfHolds(project, once));
    std::map<TrackId, Mirror> mirrors;
    for (Track *track : tracks) {
        mirrors[track->id] = holdsValues(project, *track)
                                 ? moveToEndsOfHolds(keysOf(project, *track), *track, once, *bounds)
                                 : Mirror{bounds->centre().x};
    }
    transformKeys(project, once.where([&](const auto &entry) { return entry.key != mirrors[entry.track].closing; }),
                  [&](const Track &track) { return KeyChange{{0, -1, mirrors[track.id].pivot}}; });
}

void flipKeys(Project &project, const KeySet &keys)
{
    const KeySet once = onOneTrackEach(project, keys);
    transformKeys(project, once, [&](const Track &track) {
        return KeyChange{{}, {0, -1, boundsOf(project, once, {&track}).value_or(KeyBounds{}).centre().y}};
    });
}

KeySet duplicateKeys(Project &project, const KeySet &keys, double shift)
{
    const KeySet once = onOneTrackEach(project, keys);
    std::vector<KeySet::Entry> made;
    for (Track *track : tracksOf(project, once)) {
        std::vector<Key> copies = keysIn(project, once, *track);
        for (Key &key : copies) {
            key.id = project.newId<Key>();
            changeKey(key, *track, {{shift}});
            made.push_back({key.id, track->id});
        }
        mergeKeys(keysOf(project, *track), std::move(copies));
    }
    return KeySet(std::move(made));
}

} // namespace fliptween::edit
