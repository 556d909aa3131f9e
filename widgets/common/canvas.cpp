#include "widgets/common/canvas.h"

#include "authoring/document/document.h"
#include "widgets/common/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace fliptween {
namespace {

/// Pixels. A hand that clicks moves about this far.
constexpr double clickSlack = 3;

} // namespace

QPointF Pointer::lockedTravel() const
{
    const QPointF travel = at - start;
    if (!shift())
        return travel;
    return std::abs(travel.x()) > std::abs(travel.y()) ? QPointF(travel.x(), 0) : QPointF(0, travel.y());
}

void EditGesture::finish()
{
    m_document.commit(m_label);
}

void EditGesture::cancel()
{
    m_document.cancel();
}

Canvas::Canvas(const QString &name)
{
    setAccessibleName(name);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
}

Canvas::~Canvas() = default;

void Canvas::refresh()
{
    m_contentIsStale = m_contentIsNew = true;
    update();
}

void Canvas::showContent(QPainter &painter)
{
    if (std::exchange(m_contentIsNew, false) && m_cachesLazily) {
        painter.save();
        paintContent(painter);
        painter.restore();
        return;
    }
    if (const QSize pixels = size() * devicePixelRatioF(); m_content.size() != pixels) {
        m_content = QImage(pixels, QImage::Format_RGB32);
        m_contentIsStale = true;
    }
    if (std::exchange(m_contentIsStale, false)) {
        m_content.setDevicePixelRatio(devicePixelRatioF());
        if (m_clears)
            m_content.fill(theme::canvas);
        QPainter cache(&m_content);
        cache.setFont(painter.font());
        paintContent(cache);
    }
    painter.drawImage(QPoint(), m_content);
}

void Canvas::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    painter.setFont(theme::smallFont());
    showContent(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    paintOverlay(painter);
    if (isDragging())
        m_gesture->paint(painter);
    if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange) && !underMouse()) {
        painter.setPen(theme::faded(theme::accent, 0.6));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5));
    }
}

void Canvas::paintAdvice(QPainter &painter, const QString &text) const
{
    painter.setFont(font());
    painter.setPen(theme::dim);
    painter.drawText(rect().adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap, text);
    painter.setFont(theme::smallFont());
}

bool Canvas::event(QEvent *event)
{
    switch (event->type()) {
    case QEvent::ShortcutOverride:
        // No command may change the project under a drag; playback is free to start and stop.
        if (m_gesture && static_cast<QKeyEvent *>(event)->key() != Qt::Key_Space) {
            event->accept();
            return true;
        }
        break;
    case QEvent::NativeGesture:
        if (const auto *pinch = static_cast<QNativeGestureEvent *>(event);
            pinch->gestureType() == Qt::ZoomNativeGesture && !m_gesture) {
            zoom(pinch->position(), QPointF(1, 1) * (1 + pinch->value()));
            return true;
        }
        break;
    case QEvent::Hide:
    case QEvent::WindowDeactivate: cancelGesture(); break;
    case QEvent::Leave: Q_EMIT hinted({}); break;
    default: break;
    }
    return QWidget::event(event);
}

void Canvas::begin(QMouseEvent *event, std::unique_ptr<Gesture> (Canvas::*start)(const Pointer &))
{
    if (m_gesture) {
        cancelGesture(); // A second button gives up, as in Blender.
        return;
    }
    m_pointer = {event->position(), event->position(), event->modifiers()};
    m_moved = false;
    const bool isLeft = event->button() == Qt::LeftButton;
    m_panning = event->button() == Qt::MiddleButton || (isLeft && event->modifiers().testFlag(Qt::AltModifier));
    if (m_panning)
        setCursor(Qt::ClosedHandCursor);
    else if (isLeft)
        m_gesture = (this->*start)(m_pointer);
}

void Canvas::mousePressEvent(QMouseEvent *event)
{
    begin(event, &Canvas::press);
}

void Canvas::mouseDoubleClickEvent(QMouseEvent *event)
{
    begin(event, &Canvas::doublePress);
}

void Canvas::mouseMoveEvent(QMouseEvent *event)
{
    const QPointF previous = std::exchange(m_pointer.at, event->position());
    if (m_panning) {
        pan(m_pointer.at - previous);
    } else if (m_gesture) {
        m_moved = m_moved || (m_pointer.at - m_pointer.start).manhattanLength() > clickSlack;
        redrag(event->modifiers());
    } else {
        const Hover found = hover(m_pointer.at);
        setCursor(found.cursor);
        Q_EMIT hinted(found.hint);
    }
}

void Canvas::redrag(Qt::KeyboardModifiers modifiers)
{
    m_pointer.modifiers = modifiers;
    if (isDragging()) {
        m_gesture->drag(m_pointer);
        update();
    }
}

void Canvas::mouseReleaseEvent(QMouseEvent * /*event*/)
{
    if (std::exchange(m_panning, false))
        unsetCursor();
    if (const std::unique_ptr<Gesture> gesture = std::move(m_gesture)) {
        if (m_moved)
            gesture->finish();
        else
            gesture->click(m_pointer);
        update();
    }
}

void Canvas::cancelGesture()
{
    if (const std::unique_ptr<Gesture> gesture = std::move(m_gesture)) {
        gesture->cancel();
        Q_EMIT hinted({});
        update();
    }
}

void Canvas::wheelEvent(QWheelEvent *event)
{
    if (m_gesture)
        return;
    const bool isTouchpad =
        event->phase() != Qt::NoScrollPhase || event->deviceType() == QInputDevice::DeviceType::TouchPad;
    if (event->modifiers() == Qt::NoModifier && (isTouchpad || event->angleDelta().y() == 0)) {
        pan(event->pixelDelta().isNull() ? QPointF(event->angleDelta()) / 3 : QPointF(event->pixelDelta()));
        return;
    }
    // Some systems turn the wheel sideways while Shift is held.
    const double factor = std::pow(1.25, (event->angleDelta().x() + event->angleDelta().y()) / 120.0);
    zoom(event->position(), {event->modifiers().testFlag(Qt::ShiftModifier) ? 1 : factor,
                             event->modifiers().testFlag(Qt::ControlModifier) ? 1 : factor});
}

void Canvas::keyPressEvent(QKeyEvent *event)
{
    if (!m_gesture)
        QWidget::keyPressEvent(event);
    else if (event->key() == Qt::Key_Escape)
        cancelGesture();
    else
        redrag(event->modifiers());
}

void Canvas::keyReleaseEvent(QKeyEvent *event)
{
    redrag(event->modifiers());
    QWidget::keyReleaseEvent(event);
}

} // namespace fliptween
