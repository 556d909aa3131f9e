#pragma once

#include "authoring/export/writers.h"

namespace fliptween {

void writeAtlas(ExportJob &job);
void writeSheet(ExportJob &job);
void writeGif(ExportJob &job);
void writeApng(ExportJob &job);
void writeWebp(ExportJob &job);
void writePngs(ExportJob &job);
void writeFrames(ExportJob &job);

/// Of all sheets. Throws Error if there are none.
std::size_t countFrames(const ExportJob &job);

/// Throws Error, calling it `what`, if `size` at `scale` is more than memory should hold.
void checkPictureSize(const ExportJob &job, const QString &what, QSize size, int scale = 1);

} // namespace fliptween
