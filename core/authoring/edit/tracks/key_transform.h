#pragma once

#include "authoring/edit/curves/keys.h"

#include <functional>

// Edits of keys across tracks, in the animation's time and each track's own output values.

namespace fliptween::edit {

/// x goes to pivot + scale × (x - pivot) + shift.
struct AxisChange {
    double shift = 0;
    double scale = 1;
    double pivot = 0;

    double operator()(double x) const { return x + shift + (scale - 1) * (x - pivot); }
};

struct KeyChange {
    AxisChange time = {};
    AxisChange value = {};
};

/// Where a track shows a key: its time in the animation, and its value after gain and offset.
inline Vec2 shownAt(const Track &track, const Key &key)
{
    return {track.fromCurveTime(key.time), track.offset + track.gain * key.number()};
}

/// The value of a key that the track would show as `shown`. `otherwise` if its gain is 0.
inline double curveValue(const Track &track, double shown, double otherwise = 0)
{
    return track.gain == 0 ? otherwise : (shown - track.offset) / track.gain;
}

/// Keys pass over others freely, and one that lands on another replaces it. Handles scale along.
/// A negative time scale reverses the motion, eases included. A shared curve changes once, as one
/// of its tracks shows it: `lead`, or else the first.
void transformKeys(Project &project, const KeySet &keys, const std::function<KeyChange(const Track &)> &change,
                   TrackId lead = {});

struct KeyBounds {
    Vec2 low;
    Vec2 high;

    Vec2 centre() const { return (low + high) * 0.5; }
};

/// The bounds of the keys as their tracks show them. Absent if there are none.
std::optional<KeyBounds> boundsOf(const Project &project, const KeySet &keys);

/// Reverses keys about their middle time. Frames and switches show for as long as they did; picked alone,
/// their last one lasts until the next key or the end of the animation.
void reverseKeys(Project &project, const KeySet &keys);
/// Flips each track's keys about the middle of their values.
void flipKeys(Project &project, const KeySet &keys);
/// Copies the keys to `shift` seconds later, and returns the copies.
KeySet duplicateKeys(Project &project, const KeySet &keys, double shift);

/// The keys that were picked on this track. A shared curve's keys may be picked on others too.
std::vector<Key> keysIn(const Project &project, const KeySet &keys, const Track &track);

} // namespace fliptween::edit
