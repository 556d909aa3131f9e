#pragma once

#include "authoring/edit/clipboard/paste.h"

namespace fliptween {

class Workspace;

/// Also says what was copied.
void putOnClipboard(Workspace &workspace, const edit::Excerpt &excerpt);
/// Pastes at the playhead and the selection, and selects what came.
void pasteClipboard(Workspace &workspace, edit::PasteMode mode);

} // namespace fliptween
