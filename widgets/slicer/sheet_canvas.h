#pragma once

#include "runtime/model/sprites.h"
#include "widgets/slicer/picture_canvas.h"

namespace fliptween {

class Workspace;

/// The selected sheet with its frames, which are picked, drawn and changed here.
class SheetCanvas : public PictureCanvas {
    Q_OBJECT

public:
    /// `Pick` only selects. The others belong to the Slice tab.
    enum class Tool { Pick, Select, Draw, Split, Region, ColorKey };

    explicit SheetCanvas(Workspace &workspace);

    Tool tool() const;
    void fitSelection();
    /// On the canvas.
    QRectF rectOf(PixelRect rect) const;
    QRectF rectOf(const Frame &frame) const { return rectOf(frame.rect); }
    /// The smallest there, or null.
    const Frame *frameAt(QPointF at) const;
    PixelPair pixelAt(QPointF at) const;

protected:
    void paintContent(QPainter &painter) override;
    void paintOverlay(QPainter &painter) override;
    std::unique_ptr<Gesture> press(const Pointer &pointer) override;
    Hover hover(QPointF at) override;
    bool nudge(QPoint pixels) override;
    void leaveEvent(QEvent *event) override;

private:
    void followDocument();
    /// Of the one selected frame, or of the selected region.
    Qt::Edges handleAt(QPointF at) const;
    bool isOnSelection(QPointF at) const;
    void pickColorKey(QPointF at);
    void paintCuts(QPainter &painter, const Sheet &sheet, QSize image) const;
    void paintFrames(QPainter &painter, const Sheet &sheet, QSize image) const;

    Workspace &m_workspace;
    Document &m_document;
    SheetId m_sheet;
    std::optional<QPointF> m_pointed;
};

} // namespace fliptween
