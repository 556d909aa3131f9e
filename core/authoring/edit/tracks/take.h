#pragma once

#include "authoring/edit/curves/stroke_match.h"
#include "runtime/model/project.h"

namespace fliptween::edit {

/// What a hand did to one property.
struct Stroke {
    NodeId node = {};
    Property property = Property::X;
    /// If it is no id, the stroke goes on the track that takes the property's keys.
    TrackId track = {};
    /// Times of the animation and values of the track, as curves/stroke.h takes them.
    SharedList<Vec2> points = {};
    /// The value of one pixel.
    double precision = 1;
    std::optional<StrokeMatch> match = {};
    /// Whether it goes on from the stroke before it, which ran into the end of a loop.
    bool continuesLast = false;

    bool operator==(const Stroke &) const = default;
};

/// The strokes of one drag, and how they become keys.
struct Take {
    AnimationId animation = {};
    std::vector<Stroke> strokes = {};
    double smoothness = 0.5;
    /// Whether a stroke that has a match is replaced by that eased move.
    bool usesMatches = false;
    /// Tells its undo steps from those of other takes.
    std::uint32_t number = 0;
    /// As it was last written.
    std::size_t keyCount = 0;

    bool operator==(const Take &) const = default;
};

struct WrittenTake {
    /// That of the first stroke.
    TrackId track;
    std::size_t keys = 0;
};

/// Each stroke's keys replace those in its stretch of time. A track that had no plain keys gets them first.
WrittenTake writeTake(Project &project, const Take &take);
/// Gives each stroke its match. This takes too long for every move of a drag.
void findMatches(const Project &project, Take &take);

} // namespace fliptween::edit
