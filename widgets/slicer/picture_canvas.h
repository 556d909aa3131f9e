#pragma once

#include "widgets/common/canvas.h"
#include "widgets/common/picture_view.h"

namespace fliptween {

/// A canvas that shows one picture, to be panned and zoomed.
class PictureCanvas : public Canvas {
    Q_OBJECT

public:
    using Canvas::Canvas;

    void fitAll();
    const PictureView &view() const { return m_view; }

protected:
    /// Keeps the picture in view, with `margins` of the canvas around it, until the user pans or zooms.
    void setPicture(const QRectF &picture, QMargins margins);
    void fit(const QRectF &area);
    /// An arrow key was pressed. False if there is nothing to move.
    virtual bool nudge(QPoint pixels) = 0;

    void pan(QPointF pixels) override;
    void zoom(QPointF at, QPointF factor) override;
    void resizeEvent(QResizeEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    PictureView m_view;
    QRectF m_picture;
    QMargins m_margins;
};

/// The edges of a rectangle on the canvas that a press at `at` takes hold of.
Qt::Edges edgesAt(const QRectF &rect, QPointF at);
Qt::CursorShape cursorFor(Qt::Edges edges);
/// With those edges moved, though never nearer than a pixel to their opposites.
QRectF withEdgesMoved(QRectF rect, Qt::Edges edges, QPointF by);
void paintHandles(QPainter &painter, const QRectF &rect, const QColor &color);

} // namespace fliptween
