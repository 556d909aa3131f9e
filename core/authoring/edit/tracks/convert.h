#pragma once

#include "authoring/edit/names.h"

namespace fliptween::edit {

class TrackShape;

/// The default tolerance for converting to keys: a hundredth of the track's range.
double usualTolerance(const Project &project, TrackId track);

/// Replaces whatever a track of numbers plays, gain and follow included, by few keys of its own
/// within `tolerance` over the animation. This also thins dense keys. Impacts' events are kept.
void convertToKeys(Project &project, TrackId id, double tolerance);

/// Gives the track keys of its own that it plays as they are: in the animation's time, with no gain or repeats.
/// Its motion stays the same, within `usualTolerance`.
KeyedCurve &makePlainKeys(Project &project, TrackId id);

/// What changes abruptly where a looping animation starts over.
enum class Seam { Smooth, SpeedJumps, ValueJumps };

Seam seamOf(const TrackShape &shape);

/// Makes the end meet the start in value and speed. A wave is retimed to whole cycles if that
/// is enough; other curves become keys.
void closeSeam(Project &project, TrackId id);

} // namespace fliptween::edit
