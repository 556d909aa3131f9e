#pragma once

#include "authoring/export/pack.h"
#include "authoring/files/progress.h"

#include <QImage>

#include <functional>

// Images that hold many pictures. All are ARGB32.

namespace fliptween {

/// Pixels by which a game's sprites are extruded, so that a GPU shows neither a neighbour nor a seam between tiles.
inline constexpr int spriteBorder = 1;

/// With room between them for their borders, on pages that every current GPU takes.
Packing packSprites(const std::vector<QSize> &sizes);

/// `stem.png` for page 0, then `stem-2.png` and so on.
QString pageFile(const QString &stem, std::size_t page);

/// Throws Error if memory runs out.
QImage clearPage(QSize size);

/// One page of a packing, which asks for its pictures one at a time. Each has its edge repeated
/// for `extrusion` pixels around its spot. Throws Error or Cancelled.
QImage drawPage(const Packing &packing, std::size_t page, int extrusion, const Progress &progress,
                const std::function<QImage(std::size_t)> &pictureOf);

} // namespace fliptween
