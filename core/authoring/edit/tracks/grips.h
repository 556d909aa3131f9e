#pragma once

#include "authoring/edit/tracks/track_shape.h"

#include <QString>

namespace fliptween::edit {

// The points by which a curve without keys is shaped, and a follower too.

enum class GripKind {
    /// Of a wave. Noise and formulas have a baseline too, and formulas a phase.
    Crest,
    Baseline,
    Period,
    Phase,
    /// Of a bounce. `Recovery` is for a track that reads its impacts.
    Height,
    FirstImpact,
    SecondCrest,
    Recovery,
    /// Of noise or a formula.
    Size,
    Pace,
    /// Of a follower.
    Overshoot,
    Settling,
    /// Of a track that varies: the ends of its intervals.
    LowGain,
    HighGain,
    LowOffset,
    HighOffset,
    LowSpeed,
    HighSpeed,
};

struct GripInfo {
    /// Beside the grip.
    QString name;
    /// What dragging it does, as a sentence.
    QString hint;
    /// It moves along one axis: time, or else value.
    bool movesInTime;
};

GripInfo gripInfo(GripKind kind);

/// In the animation's time and the track's output values.
struct Grip {
    GripKind kind;
    Vec2 at;
    /// On the grip's axis, the time or value that stays where it is while the grip scales the rest.
    double anchor = 0;
    /// At an end of an interval of gains: the curve's own value there.
    double lever = 1;
};

std::vector<Grip> gripsOf(const TrackShape &shape);
/// The grip that a drag of a varied track's band takes, at one edge and time. Absent where only its speed makes the
/// band.
std::optional<Grip> bandGrip(const TrackShape &shape, double time, bool isUpper);

/// `grip` is one of the track's as it is now, and `to` a time or value on its axis.
void moveGrip(Project &project, TrackId id, const Grip &grip, double to);

/// Moves a track's motion in time and value. The node's other tracks on the same shared curve stay in step with it.
void slideTrack(Project &project, TrackId id, Vec2 by);

/// The times within the animation at which a wave starts over, a bounce lands or noise takes its next value.
/// Empty if there are more than `most`.
std::vector<double> cycleTimes(const TrackShape &shape, std::size_t most);

} // namespace fliptween::edit
