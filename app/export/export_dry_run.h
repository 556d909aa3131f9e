#pragma once

#include "authoring/export/pictures/movie.h"

#include <QTemporaryDir>

namespace fliptween {

/// An export into a temporary folder, which shows what the real one will write.
struct ExportDryRun {
    /// Only the last part of the job's output counts. Throws as `exportProject` does.
    ExportDryRun(const ExportFormat &format, ExportJob job);

    /// Holds what would be written beside the output, or in it if that is a folder.
    QTemporaryDir folder;
    QString output;
    /// Relative to `folder`, the output first.
    QStringList files;
    /// In bytes, of each file and of all.
    QHash<QString, qint64> sizes;
    qint64 bytes = 0;
    QStringList warnings;
    /// For `ExportPreview::Images`: the first of them, reduced if they are large, and the true size of the largest.
    std::vector<QImage> images;
    QSize imageSize;
    /// For the formats that hold one.
    std::shared_ptr<Movie> movie;
    /// What a game would load, if the output is a project.
    std::optional<Project> project;
};

} // namespace fliptween
