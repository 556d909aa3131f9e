#pragma once

#include "authoring/import/formats/common/art.h"

#include <QMultiHash>

namespace fliptween {

/// Throws Error unless so many pictures of this size can be drawn. Call it before taking the memory.
void checkCanvas(QSize size, std::size_t count = 1);
/// Transparent ARGB32, after that check.
QImage blankCanvas(QSize size);

/// Gathers whole pictures, and packs them on pages: trimmed, and equal ones only once.
class PageMaker {
public:
    /// `picture` is ARGB32. Throws Error if the pictures hold too many pixels.
    void add(const std::string &name, const QImage &picture) { add(name, picture, {}, picture.size()); }
    /// The same for one that lies at `position` on a larger canvas. A null one is blank.
    void add(const std::string &name, const QImage &picture, QPoint position, QSize canvas);
    /// Adds pages to `art`, and a sprite for each picture.
    void finish(Art &art) const;

private:
    std::vector<QImage> m_pieces;
    QMultiHash<std::size_t, std::size_t> m_piecesByHash;
    qint64 m_pixels = 0;
    /// Until `finish`, a sprite's page is the index of its piece.
    std::vector<Art::Sprite> m_sprites;
};

} // namespace fliptween
