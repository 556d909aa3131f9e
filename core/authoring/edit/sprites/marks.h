#pragma once

#include "authoring/edit/names.h"
#include "authoring/edit/sprites/mark.h"

#include <functional>
#include <set>

// Pivots, points and boxes, in a frame's untrimmed pixels.

namespace fliptween::edit {

/// Only a box has a size, and only a point an angle.
struct MarkPlace {
    Vec2 position;
    Vec2 size = {};
    double angle = 0;

    bool operator==(const MarkPlace &) const = default;
};

/// Sheets without such a frame stay shared with the project's other copies.
void changeFrames(Project &project, const std::function<bool(const Frame &)> &applies,
                  const std::function<void(Frame &)> &change);

/// The pivot, then the points, then the boxes.
std::vector<Mark> marksOf(const Frame &frame);
/// Nothing if the frame lacks the mark.
std::optional<MarkPlace> placeOf(const Frame &frame, const Mark &mark);
/// Adds the mark if the frame lacks it.
void placeMark(Frame &frame, const Mark &mark, MarkPlace place);
void shiftMarks(Frame &frame, Vec2 by);

/// Puts a mark at `place` on `shown` and on `others`. On frames of another size, a pivot moves by
/// as much as the shown one, and a point or a box gets the same place against the pivot.
void placeMarks(Project &project, FrameId shown, const std::set<FrameId> &others, const Mark &mark, MarkPlace place);
/// At a share of each frame's width and height.
void placePivots(Project &project, const std::set<FrameId> &frames, Vec2 share);
void removeMarks(Project &project, const std::set<FrameId> &frames, const Mark &mark);

/// A name that no frame of the project uses for that kind.
Mark freeMark(const Project &project, MarkKind kind, const std::string &wanted);
/// In every frame, and in the nodes that ride it, as games know a mark by its name alone.
void renameMark(Project &project, const Mark &mark, const std::string &name);

/// Puts a node on a point of its parent's frames. A new rider hides where that is missing. An empty name takes it off.
void ridePoint(Node &node, const std::string &name);

/// The frames that a node shows, at rest or in any animation.
std::set<FrameId> framesOfNode(const Project &project, NodeId node);

/// The names of the points in the frames that a node shows.
std::vector<std::string> pointsOfNode(const Project &project, NodeId node);

/// The points and then the boxes of all frames, each once, in order of name.
std::vector<Mark> namedMarks(const Project &project);

} // namespace fliptween::edit
