#include "authoring/edit/key_transform.h"

#include "authoring/edit/key_order.h"
#include "authoring/edit/tidy.h"

#include <set>

namespace fliptween::edit {
namespace {

void changeKey(Key &key, const Track &track, const KeyChange &change)
{
    const Vec2 shown = shownAt(track, key);
    const Vec2 moved{change.time(shown.x), change.value(shown.y)};
    // What does not move keeps its exact number.
    if (moved.x != shown.x && track.speed != 0)
        key.time = tidy(track.toCurveTime(moved.x));
    if (moved.y != shown.y && kindOf(key.value) == ValueKind::Number)
        key.value = tidy(curveValue(track, moved.y, key.number()));
    for (std::optional<Vec2> *handle : {&key.in, &key.out}) {
        if (*handle && (change.time.scale != 1 || change.value.scale != 1))
            *handle = Vec2{tidy((*handle)->x * change.time.scale), tidy((*handle)->y * change.value.scale)};
    }
    if (change.time.scale < 0)
        std::swap(key.in, key.out);
}

} // namespace

std::vector<TrackId> tracksOf(const KeySet &keys)
{
    std::set<TrackId> tracks;
    for (const auto &[key, track] : keys)
        tracks.insert(track);
    return {tracks.begin(), tracks.end()};
}

std::vector<Key> keysIn(const Project &project, const KeySet &keys, TrackId id)
{
    const Track *track = project.track(id);
    const Curve *curve = track ? project.curveOf(*track) : nullptr;
    std::vector<Key> picked;
    if (!curve || !curve->keyed())
        return picked;
    for (const Key &key : curve->keyed()->keys) {
        if (const auto found = keys.find(key.id); found != keys.end() && found->second == id)
            picked.push_back(key);
    }
    return picked;
}

void transformKeys(Project &project, const KeySet &keys, const std::function<KeyChange(const Track &)> &change)
{
    for (const TrackId id : tracksOf(keys)) {
        std::vector<Key> moved = keysIn(project, keys, id);
        if (moved.empty())
            continue;
        const Track &track = *project.track(id);
        const KeyChange own = change(track);
        for (Key &key : moved)
            changeKey(key, track, own);
        if (own.time.scale < 0)
            reverseOrder(moved);

        KeyedCurve &curve = keysOf(project, id);
        std::map<KeyId, const Key *> byId;
        for (const Key &key : moved)
            byId.emplace(key.id, &key);
        if (own.time.shift == 0 && own.time.scale == 1) {
            // In place, so that one key of a jump does not replace the other.
            for (Key &key : curve.keys.edit())
                key = byId.contains(key.id) ? *byId[key.id] : key;
        } else {
            std::erase_if(curve.keys.edit(), [&](const Key &key) { return byId.contains(key.id); });
            mergeKeys(curve, moved);
        }
    }
}

std::optional<KeyBounds> boundsOf(const Project &project, const KeySet &keys, TrackId only)
{
    std::optional<KeyBounds> bounds;
    for (const TrackId id : only ? std::vector{only} : tracksOf(keys)) {
        for (const Key &key : keysIn(project, keys, id)) {
            const Vec2 at = shownAt(*project.track(id), key);
            const KeyBounds sofar = bounds.value_or(KeyBounds{at, at});
            bounds = {{std::min(sofar.low.x, at.x), std::min(sofar.low.y, at.y)},
                      {std::max(sofar.high.x, at.x), std::max(sofar.high.y, at.y)}};
        }
    }
    return bounds;
}

void reverseKeys(Project &project, const KeySet &keys)
{
    if (const auto bounds = boundsOf(project, keys))
        transformKeys(project, keys, [&](const Track &) { return KeyChange{{0, -1, bounds->centre().x}}; });
}

void flipKeys(Project &project, const KeySet &keys)
{
    transformKeys(project, keys, [&](const Track &track) {
        return KeyChange{{}, {0, -1, boundsOf(project, keys, track.id).value_or(KeyBounds{}).centre().y}};
    });
}

KeySet duplicateKeys(Project &project, const KeySet &keys, double shift)
{
    KeySet made;
    for (const TrackId id : tracksOf(keys)) {
        std::vector<Key> copies = keysIn(project, keys, id);
        if (copies.empty())
            continue;
        for (Key &key : copies) {
            key.id = project.newId<Key>();
            changeKey(key, *project.track(id), {{shift}});
            made.emplace(key.id, id);
        }
        mergeKeys(keysOf(project, id), std::move(copies));
    }
    return made;
}

} // namespace fliptween::edit
