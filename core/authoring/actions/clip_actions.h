#pragma once

#include "authoring/document/selection.h"

// Edits of the selected clip. They throw Error for what cannot be done.

namespace fliptween {

class Document;

/// Selects a clip, and an animation that plays it unless the selected one does.
void showClip(const Project &project, Selection &selection, ClipId clip);

enum class ClipGrouping { One, ByRows };

/// Makes clips of the selected frames, or else of the whole sheet, each with an animation that plays it.
/// Selects the first.
void addClips(Project &project, Selection &selection, ClipGrouping grouping);

void appendSelectedFrames(Project &project, const Selection &selection);
void removeSelectedClip(Document &document);

/// Both act on the selected frame of the clip.
void removeClipEntry(Project &project, const Selection &selection);
void repeatClipEntry(Project &project, const Selection &selection);

} // namespace fliptween
