#pragma once

#include "authoring/edit/clipboard/excerpt.h"

#include <QMimeData>

namespace fliptween {

// On the clipboard an excerpt is the text of its project, whose `meta` says what was copied. Made images have no file
// yet, so they go beside the text.

std::unique_ptr<QMimeData> excerptData(const edit::Excerpt &excerpt);
/// Throws Error if it holds no excerpt.
edit::Excerpt excerptIn(const QMimeData &data);

} // namespace fliptween
