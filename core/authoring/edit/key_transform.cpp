#include "authoring/edit/key_transform.h"

#include "authoring/edit/key_order.h"
#include "authoring/edit/tidy.h"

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

} // namespace

std::vector<Key> keysIn(const Project &project, const KeySet &keys, const Track &track)
{
    std::vector<Key> picked;
    if (const Curve *curve = project.curveOf(track); curve && curve->keyed())
        std::ranges::copy_if(curve->keyed()->keys, std::back_inserter(picked),
                             [&](const Key &key) { return keys.contains(key.id, track.id); });
    return picked;
}

void transformKeys(Project &project, const KeySet &keys, const std::function<KeyChange(const Track &)> &change)
{
    for (Track *track : tracksOf(project, keys)) {
        const KeyChange own = change(*track);
        KeyedCurve &curve = keysOf(project, *track);
        const bool keepsTimes = own.time.shift == 0 && own.time.scale == 1;
        std::vector<Key> kept;
        std::vector<Key> moved;
        kept.reserve(curve.keys.size());
        for (const Key &key : curve.keys) {
            if (!keys.contains(key.id, track->id))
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
    if (const auto bounds = boundsOf(project, keys))
        transformKeys(project, keys, [&](const Track &) { return KeyChange{{0, -1, bounds->centre().x}}; });
}

void flipKeys(Project &project, const KeySet &keys)
{
    transformKeys(project, keys, [&](const Track &track) {
        return KeyChange{{}, {0, -1, boundsOf(project, keys, {&track}).value_or(KeyBounds{}).centre().y}};
    });
}

KeySet duplicateKeys(Project &project, const KeySet &keys, double shift)
{
    std::vector<KeySet::Entry> made;
    for (Track *track : tracksOf(project, keys)) {
        std::vector<Key> copies = keysIn(project, keys, *track);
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
