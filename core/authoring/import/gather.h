#pragma once

#include "authoring/files/progress.h"

#include <QDateTime>
#include <QHash>
#include <QStringList>

// Which files an import reads, and which of them belong together.

namespace fliptween {

struct Gathered {
    QStringList paths;
    /// About files in a folder that were left out: a sentence for each cause.
    QStringList warnings;
};

/// The file itself, or all the art under a folder, in natural order. Throws Error or Cancelled.
Gathered gatherFiles(const QString &path, const Progress &progress = {});

/// Sorts images into runs such as `run_1.png`, `run_2.png`, each in the order of its numbers, and
/// under the first of its files in `images`. Any other image is a run by itself.
QHash<QString, QStringList> runsOfImages(const QStringList &images);

/// The run as it is on disk now, without files that have gone, and with those of its stem that
/// were written after `since`.
QStringList runOnDisk(const QStringList &run, const QDateTime &since);

/// For a file dialog: `*.png *.jpg` and so on.
QString artPatterns();

} // namespace fliptween
