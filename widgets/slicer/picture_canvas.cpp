#include "widgets/slicer/picture_canvas.h"

#include <QKeyEvent>
#include <QPainter>

namespace fliptween {

void PictureCanvas::setPicture(const QRectF &picture, QMargins margins)
{
    m_picture = picture;
    m_margins = margins;
    m_view.setFrame({picture, rect() - margins, devicePixelRatioF()});
    refresh();
}

void PictureCanvas::resizeEvent(QResizeEvent * /*event*/)
{
    setPicture(m_picture, m_margins);
}

void PictureCanvas::fitAll()
{
    m_view.fitAll();
    refresh();
}

void PictureCanvas::fit(const QRectF &area)
{
    m_view.fit(area);
    refresh();
}

void PictureCanvas::pan(QPointF pixels)
{
    m_view.pan(pixels);
    refresh();
}

void PictureCanvas::zoom(QPointF at, QPointF factor)
{
    m_view.zoomAt(at, factor.x() != 1 ? factor.x() : factor.y());
    refresh();
}

void PictureCanvas::keyPressEvent(QKeyEvent *event)
{
    const auto is = [event](Qt::Key key) { return event->key() == key ? 1 : 0; };
    const QPoint step(is(Qt::Key_Right) - is(Qt::Key_Left), is(Qt::Key_Down) - is(Qt::Key_Up));
    if (step.isNull() || isDragging() || !nudge(step))
        Canvas::keyPressEvent(event);
}

Qt::Edges edgesAt(const QRectF &rect, QPointF at)
{
    // Less on the inside of a small one, whose middle must still move it.
    constexpr double reach = 5;
    if (!rect.adjusted(-reach, -reach, reach, reach).contains(at))
        return {};
    const double across = std::min(reach, rect.width() / 4);
    const double down = std::min(reach, rect.height() / 4);
    return Qt::Edges()
        .setFlag(Qt::LeftEdge, at.x() < rect.left() + across)
        .setFlag(Qt::RightEdge, at.x() > rect.right() - across)
        .setFlag(Qt::TopEdge, at.y() < rect.top() + down)
        .setFlag(Qt::BottomEdge, at.y() > rect.bottom() - down);
}

Qt::CursorShape cursorFor(Qt::Edges edges)
{
    const bool isAcross = edges.testAnyFlags(Qt::LeftEdge | Qt::RightEdge);
    const bool isDown = edges.testAnyFlags(Qt::TopEdge | Qt::BottomEdge);
    if (isAcross && isDown)
        return edges.testFlag(Qt::LeftEdge) == edges.testFlag(Qt::TopEdge) ? Qt::SizeFDiagCursor : Qt::SizeBDiagCursor;
    if (isAcross || isDown)
        return isAcross ? Qt::SizeHorCursor : Qt::SizeVerCursor;
    return Qt::SizeAllCursor;
}

QRectF withEdgesMoved(QRectF rect, Qt::Edges edges, QPointF by)
{
    if (edges.testFlag(Qt::LeftEdge))
        rect.setLeft(std::min(rect.left() + by.x(), rect.right() - 1));
    if (edges.testFlag(Qt::RightEdge))
        rect.setRight(std::max(rect.right() + by.x(), rect.left() + 1));
    if (edges.testFlag(Qt::TopEdge))
        rect.setTop(std::min(rect.top() + by.y(), rect.bottom() - 1));
    if (edges.testFlag(Qt::BottomEdge))
        rect.setBottom(std::max(rect.bottom() + by.y(), rect.top() + 1));
    return rect;
}

void paintHandles(QPainter &painter, const QRectF &rect, const QColor &color)
{
    painter.setPen(color);
    painter.setBrush(Qt::white);
    for (const QPointF corner : {rect.topLeft(), rect.topRight(), rect.bottomLeft(), rect.bottomRight()})
        painter.drawRect(QRectF(corner - QPointF(3, 3), QSizeF(6, 6)));
}

} // namespace fliptween
