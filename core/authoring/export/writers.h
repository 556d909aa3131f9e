#pragma once

#include "authoring/export/export.h"
#include "authoring/files/output_batch.h"

namespace fliptween {

/// Each folder beside this file offers its own formats.
std::vector<ExportFormat> gameFormats();
std::vector<ExportFormat> pictureFormats();
std::vector<ExportFormat> webFormats();
std::vector<ExportFormat> godotFormats();

/// Throws Error, naming the project's file if it has one.
[[noreturn]] void refuse(const ExportJob &job, const QString &cause);

/// The project's file and its images.
QStringList protectedFiles(const ExportJob &job);

} // namespace fliptween
