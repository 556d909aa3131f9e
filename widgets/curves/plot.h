#pragma once

#include "authoring/edit/track_shape.h"
#include "widgets/timeline/key_canvas.h"

namespace fliptween {

enum class Graph { Value, Speed };

/// One track's curve on the canvas. It lasts until the document changes.
struct Plot {
    edit::TrackShape shape;
    Graph graph = Graph::Value;
    ValueMap map = {};
    bool isCurrent = false;
    bool isLocked = false;

    TrackId id() const { return shape.track().id; }
    /// At any time. Past the ends, a looping animation repeats; in another the curve runs on.
    double valueAt(double time) const;
    /// The same for what a follower chases.
    double targetAt(double time) const;
    /// Lowest and highest, over the animation and all its keys.
    std::pair<double, double> range() const;

    /// Of a point in the curve's own time and values, such as a key or a handle's tip.
    QPointF toCanvas(const TimeAxis &axis, Vec2 point) const;
    Vec2 toCurve(const TimeAxis &axis, QPointF at) const;
    std::vector<KeySpot> keySpots(const TimeAxis &axis) const;
};

} // namespace fliptween
