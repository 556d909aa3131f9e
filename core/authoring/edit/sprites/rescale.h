#pragma once

#include "runtime/model/sprites.h"

class QImage;
class QSize;

// For art that is exported again at another size.

namespace fliptween::edit {

/// How many times as large `after` is, if it is the same picture. Both are ARGB32.
std::optional<double> scaleBetween(const QImage &before, const QImage &after);

/// Scales its cuts, frames and marks. `before` is the size of the image that they were made for. Returns false, and
/// changes nothing, if a grid of whole cells would fall between pixels.
bool rescaleSheet(Sheet &sheet, QSize before, double factor);

} // namespace fliptween::edit
