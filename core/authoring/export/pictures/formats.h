#pragma once

#include "authoring/export/writers.h"

namespace fliptween {

void writeFrames(ExportJob &job);
void writePngs(ExportJob &job);

/// Throws Error, calling it `what`, if `size` at the job's scale is more than memory should hold.
void checkPictureSize(const ExportJob &job, const QString &what, QSize size);

} // namespace fliptween
