#pragma once

#include "authoring/export/engines/engines.h"

// The lines that load an export in each engine.

namespace fliptween::loading {

Loading inGodotAddon();
Loading inGodot4();
Loading inGodot3();
Loading inPhaser();
Loading inPixi();
Loading inCanvas();
Loading inLove();
Loading inBevy();
Loading inCpp();
Loading inC();

} // namespace fliptween::loading
