#include "authoring/edit/curves/keys.h"

#include "authoring/edit/curves/cycle.h"
#include "authoring/edit/curves/fit.h"
#include "authoring/edit/curves/handles.h"
#include "authoring/edit/rounding.h"
#include "authoring/files/text.h"
#include "runtime/compiled/key_spline.h"

#include <set>

namespace fliptween::edit {
namespace {

/// The tolerance, as a share of its height, for a segment that must become Bézier keys to be cut.
constexpr double cutTolerance = 0.002;

std::size_t keysUpTo(const KeyedCurve &curve, double time)
{
    return static_cast<std::size_t>(std::ranges::upper_bound(curve.keys, time + instant, {}, &Key::time)
                                    - curve.keys.begin());
}

KeyValue valueAt(const KeyedCurve &curve, double time)
{
    const auto at = [&](double Color::*channel) { return KeySpline(curve, channel).at(time); };
    const auto byte = [&](double Color::*channel) { return std::round(std::clamp(at(channel), 0.0, 1.0) * 255) / 255; };
    switch (kindOf(curve.keys.front().value)) {
    case ValueKind::Switch: return at(&Color::red) != 0;
    case ValueKind::Frame: return FrameId{static_cast<std::uint32_t>(at(&Color::red))};
    case ValueKind::Color: return Color{byte(&Color::red), byte(&Color::green), byte(&Color::blue)};
    case ValueKind::Number: break;
    }
    return snapToDecimal(at(&Color::red));
}

void turnSegmentIntoBeziers(Project &project, KeyedCurve &curve, std::size_t first)
{
    const KeyedCurve before = curve;
    const Key &from = before.keys[first];
    const Key &to = before.keys[first + 1];
    const auto shape = [&](double time) {
        return std::lerp(from.number(), to.number(), applyEase(from.ease, (time - from.time) / (to.time - from.time)));
    };
    const double tolerance = std::max(1e-9, cutTolerance * std::abs(to.number() - from.number()));
    std::vector<Key> fitted = fitKeys(shape, {from.time, to.time}, tolerance);
    for (Key &key : fitted)
        key.id = project.newId<Key>();

    std::vector<Key> &keys = curve.keys.edit();
    keys[first].ease = fitted.front().ease;
    keys[first].out = fitted.front().out;
    keys[first + 1].in = fitted.back().in;
    // An ease that starts or ends with a jump needs that fitted key too.
    const auto skipped = [&](const Key &end, const Key &own) {
        return std::abs(end.number() - own.number()) <= tolerance / 100 ? 1 : 0;
    };
    keys.insert(keys.begin() + static_cast<std::ptrdiff_t>(first) + 1, fitted.begin() + skipped(fitted.front(), from),
                fitted.end() - skipped(fitted.back(), to));
    keepHandles(curve, before);
}

/// De Casteljau's construction at the parameter of `time`. If that would leave a handle longer
/// than its segment, it cuts at the middle parameter instead: those halves can be cut anywhere.
void cutBezier(Project &project, KeyedCurve &curve, std::size_t first, double time, SegmentHandles handles)
{
    const KeyedCurve before = curve;
    const Vec2 p0{before.keys[first].time, before.keys[first].number()};
    const Vec2 p3{before.keys[first + 1].time, before.keys[first + 1].number()};
    const double width = p3.x - p0.x;
    const double wanted = bezierParameter(handles.out.x / width, 1 + handles.in.x / width, (time - p0.x) / width);
    const bool fits =
        p0.x + handles.out.x * wanted <= time + instant && p3.x + handles.in.x * (1 - wanted) >= time - instant;
    const double s = fits ? wanted : 0.5;
    const auto mix = [s](Vec2 a, Vec2 b) { return a + (b - a) * s; };
    const Vec2 middle = mix(p0 + handles.out, p3 + handles.in);
    const Vec2 left = mix(p0 + handles.out * s, middle);
    const Vec2 right = mix(middle, p3 + handles.in * (1 - s));
    const Vec2 cut = mix(left, right);

    setKey(project, curve, fits ? time : cut.x, snapToDecimal(cut.y), ease::Handles{});
    curve.keys.edit()[first].ease = ease::Handles{};
    keepHandles(curve, before);
    requireHandle(curve, first, Side::Out, handles.out * s);
    requireHandle(curve, first + 1, Side::In, {std::min(0.0, left.x - cut.x), left.y - cut.y});
    requireHandle(curve, first + 1, Side::Out, {std::max(0.0, right.x - cut.x), right.y - cut.y});
    requireHandle(curve, first + 2, Side::In, handles.in * (1 - s));
}

/// A key before the first or after the last, on the straight line that the curve follows there.
KeyId extendCurve(Project &project, KeyedCurve &curve, double time, const Ease &ease)
{
    const KeyedCurve before = curve;
    const bool isEarly = time < curve.keys.front().time;
    const KeyId id = setKey(project, curve, time, valueAt(curve, time), ease);
    std::vector<Key> &keys = curve.keys.edit();
    const std::size_t first = isEarly ? 0 : keys.size() - 2;
    // The old end may still have a handle for a key that was removed.
    keys[first].out = keys[first + 1].in = std::nullopt;
    if (keys[first].value != keys[first + 1].value && kindOf(keys[first].value) == ValueKind::Number)
        keys[first].ease = ease::Linear{};
    keepHandles(curve, before);
    return id;
}

template<class TrackType, class ProjectType>
std::vector<TrackType *> touchedTracks(ProjectType &project, const KeySet &keys)
{
    std::vector<TrackType *> tracks;
    for (auto &animation : project.animations) {
        for (TrackType &track : animation.tracks) {
            if (const Curve *curve = keys.touches(track.id) ? project.curveOf(track) : nullptr; curve && curve->keyed())
                tracks.push_back(&track);
        }
    }
    return tracks;
}

KeyedCurve &keysOrFail(Curve *curve)
{
    if (!curve || !curve->keyed())
        fail(Text::tr("This track has no keys. Convert it to keys first."));
    return std::get<KeyedCurve>(curve->source);
}

} // namespace

KeyedCurve &keysOf(Project &project, TrackId id)
{
    Track *track = project.track(id);
    return keysOrFail(track ? project.curveOf(*track) : nullptr);
}

KeyedCurve &keysOf(Project &project, Track &track)
{
    return keysOrFail(project.curveOf(track));
}

std::optional<std::size_t> indexOfKey(const KeyedCurve &curve, KeyId key)
{
    const Key *found = findById(curve.keys, key);
    return found ? std::optional(static_cast<std::size_t>(found - &curve.keys.front())) : std::nullopt;
}

const Key *keyAt(const KeyedCurve &curve, double time)
{
    const std::size_t count = keysUpTo(curve, time);
    return count > 0 && curve.keys[count - 1].time >= time - instant ? &curve.keys[count - 1] : nullptr;
}

KeyId setKey(Project &project, KeyedCurve &curve, double time, const KeyValue &value, const Ease &ease)
{
    const bool exists = keyAt(curve, time) != nullptr;
    const std::size_t count = keysUpTo(curve, time);
    std::vector<Key> &keys = curve.keys.edit();
    if (exists) {
        keys[count - 1].value = value;
        return keys[count - 1].id;
    }
    const Key key{project.newId<Key>(), snapToDecimal(time), value, isDiscrete(kindOf(value)) ? Ease() : ease};
    return keys.insert(keys.begin() + static_cast<std::ptrdiff_t>(count), key)->id;
}

KeyId insertKey(Project &project, KeyedCurve &curve, double time, const Ease &ease)
{
    time = timeInCycle(curve, time);
    if (const Key *existing = keyAt(curve, time))
        return existing->id;
    const std::size_t count = keysUpTo(curve, time);
    if (count == 0 || count == curve.keys.size())
        return extendCurve(project, curve, time, ease);
    const Ease own = curve.keys[count - 1].ease;
    const bool cutsPlainly = std::holds_alternative<ease::Linear>(own) || std::holds_alternative<ease::Hold>(own);
    if (cutsPlainly || kindOf(curve.keys.front().value) != ValueKind::Number) {
        const KeyedCurve before = curve;
        const KeyId id = setKey(project, curve, time, valueAt(curve, time), own);
        keepHandles(curve, before);
        return id;
    }
    if (const auto handles = segmentHandles(curve, count - 1))
        cutBezier(project, curve, count - 1, time, *handles);
    else
        turnSegmentIntoBeziers(project, curve, count - 1);
    return insertKey(project, curve, time, ease);
}

void mergeKeys(KeyedCurve &curve, std::vector<Key> keys)
{
    if (!std::ranges::is_sorted(keys, {}, &Key::time))
        std::ranges::stable_sort(keys, {}, &Key::time);
    const KeyedCurve incoming{std::move(keys)};
    std::vector<Key> &own = curve.keys.edit();
    std::erase_if(own, [&](const Key &key) { return keyAt(incoming, key.time) != nullptr; });
    const auto middle = own.insert(own.end(), incoming.keys.begin(), incoming.keys.end());
    std::ranges::inplace_merge(own, middle, {}, &Key::time);
}

std::vector<const Track *> tracksOf(const Project &project, const KeySet &keys)
{
    return touchedTracks<const Track>(project, keys);
}

std::vector<Track *> tracksOf(Project &project, const KeySet &keys)
{
    return touchedTracks<Track>(project, keys);
}

void changeKeys(Project &project, const KeySet &keys, const std::function<void(KeyedCurve &, std::size_t)> &change)
{
    for (Track *track : tracksOf(project, keys)) {
        KeyedCurve &curve = keysOf(project, *track);
        for (std::size_t i = 0; i < curve.keys.size(); ++i) {
            if (keys.contains(curve.keys[i].id, track->id))
                change(curve, i);
        }
    }
}

void removeKeys(Project &project, const KeySet &keys)
{
    const auto isGone = [&](const Key &key) { return keys.contains(key.id); };
    std::set<TrackId> emptied;
    for (Track *track : tracksOf(project, keys)) {
        KeyedCurve &curve = keysOf(project, *track);
        if (std::ranges::all_of(curve.keys, isGone))
            emptied.insert(track->id);
        else
            std::erase_if(curve.keys.edit(), isGone);
    }
    for (Animation &animation : project.animations)
        std::erase_if(animation.tracks, [&](const Track &track) { return emptied.contains(track.id); });
}

std::size_t segmentOf(const KeyedCurve &curve, std::size_t key)
{
    return key > 0 && key + 1 == curve.keys.size() ? key - 1 : key;
}

void setEase(Project &project, const KeySet &keys, const Ease &ease)
{
    changeKeys(project, keys, [&](KeyedCurve &curve, std::size_t key) {
        if (!isDiscrete(kindOf(curve.keys.front().value)))
            curve.keys.edit()[segmentOf(curve, key)].ease = ease;
    });
}

} // namespace fliptween::edit
