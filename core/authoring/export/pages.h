#pragma once

#include "authoring/export/export_cache.h"
#include "authoring/files/progress.h"

#include <QImage>

#include <functional>

// Images that hold many pictures. All are ARGB32.

namespace fliptween {

/// Pixels by which a game's sprites are extruded, so that a GPU shows neither a neighbour nor a seam between tiles.
inline constexpr int spriteBorder = 1;

/// With their borders, on pages that every current GPU takes. It takes them from `cache`, which may be null, if it can.
/// Throws Error or Cancelled.
std::shared_ptr<const PackedSprites> packSprites(std::vector<SpritePicture> pictures, ExportCache *cache,
                                                 const Progress &progress);

/// `stem.png` for page 0, then `stem-2.png` and so on.
QString pageFile(const QString &stem, std::size_t page);

/// Throws Error if memory runs out.
QImage clearPage(QSize size);

/// One page of a packing, which asks for its pictures one at a time. Each has its edge repeated
/// for `extrusion` pixels around its spot. Throws Error or Cancelled.
QImage drawPage(const Packing &packing, std::size_t page, int extrusion, const Progress &progress,
                const std::function<QImage(std::size_t)> &pictureOf);

} // namespace fliptween
