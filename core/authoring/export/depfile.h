#pragma once

#include "authoring/export/export.h"

namespace fliptween {

/// The project's file, its images and its sounds: all that an export reads.
QStringList filesReadBy(const ExportJob &job);

/// Writes a rule that says so, as Make and Ninja read it. Throws Error.
void writeDepfile(const QString &file, const ExportJob &job);

} // namespace fliptween
