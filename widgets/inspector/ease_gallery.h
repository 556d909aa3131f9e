#pragma once

#include "runtime/motion/ease.h"

#include <QWidget>

#include <optional>

namespace fliptween {

class Workspace;

/// Easings as drawn tiles. Pointing at one previews it on the selected keys, and a click keeps it.
class EaseGallery : public QWidget {
    Q_OBJECT

public:
    struct Tile {
        QString name;
        Ease ease;
    };

    EaseGallery(Workspace &workspace, const QString &name);

    void setTiles(std::vector<Tile> tiles);
    const std::vector<Tile> &tiles() const { return m_tiles; }
    /// Marks the first tile for which `matches` holds, and draws `ease` on it.
    void setCurrent(const Ease &ease, const std::function<bool(const Ease &tile)> &matches);
    QRect tileRect(std::size_t index) const;

Q_SIGNALS:
    void menuRequested(std::size_t index, QPoint globalPosition);

protected:
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;

private:
    std::optional<std::size_t> tileAt(QPoint at) const;
    const Ease &easeOf(std::size_t index) const { return m_current == index ? m_currentEase : m_tiles[index].ease; }
    void point(std::optional<std::size_t> index);

    Workspace &m_workspace;
    std::vector<Tile> m_tiles;
    std::optional<std::size_t> m_current;
    Ease m_currentEase;
    std::optional<std::size_t> m_pointed;
};

} // namespace fliptween
