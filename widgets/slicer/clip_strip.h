#pragma once

#include "widgets/common/canvas.h"

namespace fliptween {

class ClipTiming;
class Workspace;

/// The selected clip's frames in a row, with their durations. They are reordered by dragging.
class ClipStrip : public Canvas {
    Q_OBJECT

public:
    explicit ClipStrip(Workspace &workspace);

    QRectF cardRect(std::size_t entry) const;
    /// Clamped to the clip, which must exist.
    std::size_t entryNear(double x) const;

protected:
    void paintContent(QPainter &painter) override;
    void paintOverlay(QPainter &painter) override;
    std::unique_ptr<Gesture> press(const Pointer &pointer) override;
    Hover hover(QPointF at) override;
    void contextMenuEvent(QContextMenuEvent *event) override;
    void pan(QPointF pixels) override;
    void zoom(QPointF at, QPointF factor) override;

private:
    std::optional<std::size_t> playingEntry() const;
    /// While paused, the stage and the Points tab show one frame, whichever of them picks it.
    void pickPlayingEntry();
    void seekPickedEntry();
    const ClipTiming *timing() const;
    /// Of all the cards, in pixels.
    double length() const;

    Workspace &m_workspace;
    double m_scroll = 0;
    std::optional<std::size_t> m_playing;
    std::optional<std::size_t> m_picked;
};

} // namespace fliptween
