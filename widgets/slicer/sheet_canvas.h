#pragma once

#include "widgets/common/canvas.h"
#include "widgets/common/picture_view.h"

#include "runtime/model/sprites.h"

namespace fliptween {

/// The selected sheet with its frames, which are picked here.
class SheetCanvas : public Canvas {
    Q_OBJECT

public:
    explicit SheetCanvas(Document &document);

    void fitAll();
    void fitSelection();
    /// On the canvas.
    QRectF rectOf(const Frame &frame) const;

protected:
    void paintContent(QPainter &painter) override;
    std::unique_ptr<Gesture> press(const Pointer &pointer) override;
    Hover hover(QPointF at) override;
    void pan(QPointF pixels) override;
    void zoom(QPointF at, QPointF factor) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    void followDocument();
    void paintGrid(QPainter &painter, const Grid &grid, QSize image) const;
    void paintFrames(QPainter &painter, const Sheet &sheet, QSize image) const;

    Document &m_document;
    PictureView m_view;
    SheetId m_sheet;
};

} // namespace fliptween
