#pragma once

#include "authoring/export/baking/baked_for.h"
#include "authoring/files/progress.h"
#include "runtime/model/project.h"

#include <QStringList>

namespace fliptween {

struct BakeOptions {
    /// Pixels and degrees.
    double tolerance = 0.05;
    /// False for a format in which no game can read them.
    bool keepsSharedCurves = true;
    BakedFor player = BakedFor::AnyEngine;
    /// Animations are baked side by side on this many. The result is the same for any number.
    int threads = 1;
};

/// The same motion, with every track a curve in place whose keys are linear or hold, and every
/// event on its animation. In each node's parent, positions and angles stay within the tolerance,
/// and scales and opacity within a tenth of it. Throws Error or Cancelled.
///
/// - Nodes have no path, copies, chase, reach or swing. Copy i of `name`, from 1, is the node `name#i`.
/// - A node rides only if a skin changes its point.
/// - A node has at most one track for each of x, y, rotation, skew, scaleX, scaleY, opacity, tint, flash, flashColor,
///   order, frame, flipX, flipY and visible. Its first key is at 0, and its last holds. Two keys at one time are a
///   jump.
/// - Clips stay, without their events, though no track uses them.
/// - Every animation has a duration. A ping-pong with copies that lag becomes a loop of both ways.
///
/// The options make exceptions to this. What could not be carried is added to `warnings`.
Project bake(const Project &project, const BakeOptions &options, const Progress &progress = {},
             QStringList *warnings = nullptr);

} // namespace fliptween
