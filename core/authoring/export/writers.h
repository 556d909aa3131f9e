#pragma once

#include "authoring/export/export.h"
#include "authoring/files/output_batch.h"

// One for each format. Every image has been read, and every frame lies inside its image.

namespace fliptween {

void writeGameJson(const ExportRequest &request, ImageStore &images);
void writeFrames(const ExportRequest &request, ImageStore &images);

/// The project's file and its images.
QStringList protectedFiles(const ExportRequest &request);

} // namespace fliptween
