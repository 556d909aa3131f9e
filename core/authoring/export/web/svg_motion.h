#pragma once

#include "authoring/export/web/svg_markup.h"

namespace fliptween::web {

/// Opens the groups that place, hide and fade one copy of a node. The innermost bears its name.
void openNodeGroups(SvgMarkup &svg, const Play &play, const NodeInstance &instance);

} // namespace fliptween::web
