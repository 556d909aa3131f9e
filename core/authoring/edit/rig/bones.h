#pragma once

#include "runtime/model/project.h"

#include <QRectF>

#include <optional>
#include <vector>

namespace fliptween::edit {

// Any node is a bone, from its pivot to its far end.

/// The pixels that were not trimmed away, in the untrimmed frame.
QRectF drawnBounds(const Frame &frame);
/// The whole pixel in the middle of those, where an import puts a part's pivot.
Vec2 middleOfArt(const Frame &frame);

/// What a node draws at rest, in its own coordinates. Empty if nothing.
QRectF artBounds(const Project &project, const Node &node);
std::vector<const Node *> childrenOf(const Project &project, NodeId node);

/// In the node's own coordinates: the tip that it swings or reaches with, or else its only child's pivot, or else the
/// end of its art that is far from its pivot. (0, 0) if it has none of these.
Vec2 farEnd(const Project &project, const Node &node);

} // namespace fliptween::edit
