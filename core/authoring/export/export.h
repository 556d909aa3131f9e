#pragma once

#include "runtime/model/project.h"

#include <QString>

#include <span>

namespace fliptween {

class ImageStore;

struct ExportRequest {
    Project project;
    /// Where the project is saved, if anywhere: it is named in errors and never overwritten.
    QString projectFile;
    QString output;
};

struct ExportFormat {
    /// As on the command line.
    const char *name;
    QString title;
    QString description;
    /// Of the output file. Empty for a folder.
    QString suffix;
    void (*write)(const ExportRequest &, ImageStore &);
};

std::span<const ExportFormat> exportFormats();

/// Writes everything or nothing. Throws Error, naming the file and the cause.
void exportProject(const ExportFormat &format, const ExportRequest &request, ImageStore &images);

} // namespace fliptween
