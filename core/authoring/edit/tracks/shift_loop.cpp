#include "authoring/edit/tracks/shift_loop.h"

#include "authoring/edit/curves/handles.h"
#include "authoring/edit/curves/key_order.h"
#include "authoring/edit/curves/keys.h"
#include "authoring/edit/names.h"
#include "authoring/edit/tracks/convert.h"
#include "authoring/edit/tracks/track_shape.h"
#include "authoring/edit/tracks/tracks.h"
#include "authoring/edit/tracks/variation.h"
#include "authoring/files/text.h"
#include "runtime/compiled/compiled_animation.h"

namespace fliptween::edit {

namespace {

/// Whether the track's source repeats every `duration` seconds of itself, so that a delay shifts it.
bool repeatsEvery(const Project &project, const Track &track, double duration)
{
    if (const Clip *clip = project.clipOf(track)) {
        const double passes = std::abs(track.speed) * duration / ClipTiming(*clip, track).length();
        return clip->frames.size() == 1 || (clip->repeat == 0 && std::abs(passes - std::round(passes)) < 1e-4);
    }
    const Curve &curve = *project.curveOf(track);
    if (const KeyedCurve *keys = curve.keyed();
        keys && keys->before == Extrapolation::Hold && keys->after == Extrapolation::Hold)
        return false;
    const Signal signal(std::make_shared<const detail::CompiledCurve>(
                            curve, Vec2{1.0 * project.stage.width, 1.0 * project.stage.height}),
                        track);
    // The odd count and the offset keep the probes off the jumps of square waves.
    constexpr int probes = 97;
    for (int i = 0; i < probes; ++i) {
        const double time = duration * (i + 0.37) / probes;
        if (std::abs(signal.at(time) - signal.at(time - duration)) > 1e-4 * (1 + std::abs(signal.at(time))))
            return false;
    }
    return true;
}

/// The keys that make the curve from one time to another. Both have a key.
std::vector<Key> keysBetween(const KeyedCurve &curve, double from, double to)
{
    return {std::ranges::upper_bound(curve.keys, from + instant, {}, &Key::time) - 1,
            std::ranges::lower_bound(curve.keys, to - instant, {}, &Key::time) + 1};
}

void rotateKeys(Project &project, KeyedCurve &curve, double duration, double seconds)
{
    const double cut = duration - seconds;
    for (const double time : {0.0, duration, cut})
        insertKey(project, curve, time, {});
    const KeyedCurve before = curve;
    std::vector<Key> keys = keysBetween(before, cut, duration);
    std::vector<Key> head = keysBetween(before, 0, cut);
    // The two sides of the cut and of the seam get other neighbours, so automatic handles would change.
    for (std::vector<Key> *part : {&keys, &head}) {
        const std::size_t first = *indexOfKey(before, part->front().id);
        for (std::size_t i = 0; i + 1 < part->size(); ++i) {
            if (const auto handles = segmentHandles(before, first + i);
                handles && std::holds_alternative<ease::Handles>((*part)[i].ease)) {
                (*part)[i].out = handles->out;
                (*part)[i + 1].in = handles->in;
            }
        }
    }
    remapKeys(keys, {1, 1}, {-cut, 0});
    remapKeys(head, {1, 1}, {seconds, 0});
    keys.front().time = 0;
    keys.back().time = head.front().time;
    head.back().time = duration;
    head.back().id = project.newId<Key>();

    const bool isHeld = isDiscrete(kindOf(keys.front().value));
    if (isHeld || keys.back().value == head.front().value) {
        head.front().in = keys.back().in;
        keys.pop_back();
    }
    keys.insert(keys.end(), head.begin(), head.end());
    if (isHeld) {
        keys.pop_back();
        keys.erase(std::ranges::unique(keys, {}, &Key::value).begin(), keys.end());
    }
    // Keys that lay outside the animation stay there.
    std::erase_if(curve.keys.edit(),
                  [duration](const Key &key) { return key.time > -instant && key.time < duration + instant; });
    mergeKeys(curve, std::move(keys));
}

} // namespace

void shiftLoop(Project &project, const std::vector<TrackId> &tracks, double seconds)
{
    if (tracks.empty())
        return;
    const AnimationId id = animationOf(project, tracks.front()).id;
    const double duration = durationOf(project, id);
    const double shift = duration > instant ? seconds - duration * std::floor(seconds / duration) : 0;
    if (shift < 1e-6 || shift > duration - 1e-6)
        return;
    for (const TrackId moved : tracks) {
        Track &track = trackOf(project, moved);

        const Curve *curve = project.curveOf(track);
        if (curve && curve->keyed() && curve->keyed()->keys.size() == 1)
            continue;
        if (track.vary && track.vary->speed)
            requireUnvaried(track);
        if (repeatsEvery(project, track, duration))
            track.delay = snapToDecimal(std::fmod(track.delay + shift, duration));
        else if (const Clip *clip = project.clipOf(track))
            fail(Text::tr("The clip \"%1\" does not fill the animation with whole passes, so it cannot wrap around.")
                     .arg(qString(clip->name)));
        else
            rotateKeys(project, makePlainKeys(project, moved), duration, shift);
    }
    if (durationOf(project, id) != duration)
        partOf(project.animations, id).duration = duration;
}

} // namespace fliptween::edit
