#pragma once

#include "authoring/files/progress.h"
#include "runtime/model/project.h"

#include <QStringList>

namespace fliptween {

// For formats that play keys on a fixed stack of nodes.

/// The project with its nodes listed as they are drawn at rest. Tracks of `order` are named in `warnings`.
Project inRestOrder(Project project, QStringList &warnings);

/// `inRestOrder`, and baked if it has a reach, a swing, or riders that turn or hide. Throws Error or Cancelled.
Project withFlatRig(const Project &project, double tolerance, int threads, const Progress &progress,
                    QStringList &warnings);

} // namespace fliptween
