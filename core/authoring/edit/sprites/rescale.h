#pragma once

#include "runtime/model/sprites.h"

class QImage;

// For art that is exported again at another size.

namespace fliptween::edit {

/// How many times as large `after` is, if it is the same picture. Both are ARGB32.
std::optional<double> scaleBetween(const QImage &before, const QImage &after);

/// Scales its cuts, frames and marks. False, and no change, if a grid would fall between pixels.
bool rescaleSheet(Sheet &sheet, double factor);

} // namespace fliptween::edit
