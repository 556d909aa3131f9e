#pragma once

#include "authoring/edit/tracks/track_shape.h"
#include "widgets/keys/key_canvas.h"

namespace fliptween {

enum class Graph { Value, Speed };

/// One track's curve on the canvas. It lasts until the document changes.
struct Plot {
    edit::TrackShape shape;
    Graph graph = Graph::Value;
    ValueMap map = {};
    bool isCurrent = false;
    bool isLocked = false;
    /// The cached result of `range`.
    mutable std::optional<std::pair<double, double>> knownRange = {};

    TrackId id() const { return shape.track().id; }
    /// Whether the values that its copies can take are drawn around it.
    bool hasBand() const { return graph == Graph::Value && shape.track().vary; }
    bool hasSameCurve(const Plot &other) const { return graph == other.graph && shape == other.shape; }
    /// The value at any time. Past its ends a looping animation repeats, and in any other the curve runs on.
    double valueAt(double time) const;
    /// The same for many times, each replaced by its value; and for what a follower chases.
    void sample(std::span<double> times) const;
    void sampleTarget(std::span<double> times) const;
    /// The lowest and highest value, over the animation and all the curve's keys.
    std::pair<double, double> range() const;

    /// The pixel of a point in the curve's own time and values, such as a key or a handle's tip.
    QPointF toCanvas(const TimeAxis &axis, Vec2 point) const;
    Vec2 toCurve(const TimeAxis &axis, QPointF at) const;
    std::vector<KeySpot> keySpots(const TimeAxis &axis, const SpotFilter &filter) const;
};

} // namespace fliptween
