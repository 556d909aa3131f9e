#pragma once

#include "authoring/export/export.h"

namespace fliptween {

/// One animation as one SVG file, which holds its pictures and plays by SMIL.
void writeSvg(ExportJob &job);

} // namespace fliptween
