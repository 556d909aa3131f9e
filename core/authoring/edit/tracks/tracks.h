#pragma once

#include "authoring/edit/names.h"
#include "runtime/model/curve_kind.h"

namespace fliptween::edit {

/// Whether the track plays that clip or shared curve.
template<class Part>
bool plays(const Track &track, Id<Part> source)
{
    const auto *played = std::get_if<Id<Part>>(&track.source);
    return played && *played == source;
}

/// These throw Error if the track is gone.
Track &trackOf(Project &project, TrackId track);
Animation &animationOf(Project &project, TrackId track);

/// The seconds that an animation lasts, whether it states them or follows its tracks.
double durationOf(const Project &project, AnimationId id);

/// The ease of a new key. A number that switches, as `order` does, holds until the next.
inline Ease easeFor(Property property, const Ease &usual = {})
{
    return kindOf(property) == ValueKind::Number && infoOf(property).mixing == Mixing::Heaviest ? Ease(ease::Hold{})
                                                                                                : usual;
}

/// A change in a property that is plain to see on this stage, signed so that `y` goes up.
double defaultAmplitude(const Project &project, Property property);

/// A track that changes nothing yet: keys at both ends, with the rest value. If the property has
/// a track already, the new one adds to it.
TrackId addTrack(Project &project, AnimationId id, NodeId node, Property property);
TrackId duplicateTrack(Project &project, TrackId id);
void removeTrack(Project &project, TrackId id);

/// Makes a track of numbers show `scale` × value + `shift`: by its keys if it plays them as they are, and else by
/// its gain and offset.
void remapValues(Track &track, double scale, double shift);

/// The same curve under new key ids.
Curve copyOf(Project &project, Curve curve);

/// Gives the track a curve of its own of that kind, large enough to be seen at once. Changing to keys
/// keeps the shape of the track's present curve.
void setCurveKind(Project &project, TrackId id, CurveKind kind);
/// Plays a shared curve or a clip, and drops the options that cannot go with it.
void setSource(Project &project, TrackId id, const TrackSource &source);

/// Switches a track that plays a bounce between its height and its impacts. On `stretch`, impacts
/// start out as a squash.
void readImpacts(Track &track, bool on);

/// Names the track's own curve, so that other tracks can use it.
CurveId shareCurve(Project &project, TrackId id);
/// Gives the track its own copy of its shared curve.
void makeCurveUnique(Project &project, TrackId id);
/// Removes a shared curve. Each track that used it gets its own copy.
void removeSharedCurve(Project &project, CurveId curve);
std::vector<TrackId> usersOf(const Project &project, CurveId curve);

} // namespace fliptween::edit
