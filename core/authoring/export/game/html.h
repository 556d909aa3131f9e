#pragma once

#include "authoring/export/export.h"

namespace fliptween {

/// One page that holds the baked project, its images and the JavaScript player.
void writeHtmlPlayer(ExportJob &job);

} // namespace fliptween
