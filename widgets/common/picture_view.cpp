#include "widgets/common/picture_view.h"

#include <algorithm>
#include <cmath>

namespace fliptween {

void PictureView::setFrame(const Frame &frame)
{
    m_frame = frame;
    if (m_fitting)
        show(frame.picture);
}

double PictureView::allowed(double zoom) const
{
    const double onScreen = std::clamp(zoom, 0.01, 64.0) * m_frame.pixelRatio;
    return (m_frame.wholeZoom && onScreen >= 1 ? std::floor(onScreen + 1e-6) : onScreen) / m_frame.pixelRatio;
}

void PictureView::show(const QRectF &area)
{
    if (area.isEmpty() || m_frame.canvas.isEmpty())
        return;
    m_wantedZoom = m_zoom =
        allowed(std::min(m_frame.canvas.width() / area.width(), m_frame.canvas.height() / area.height()));
    m_centre = area.center();
}

void PictureView::fitAll()
{
    m_fitting = true;
    show(m_frame.picture);
}

void PictureView::fit(const QRectF &area)
{
    m_fitting = false;
    show(area);
}

void PictureView::pan(QPointF pixels)
{
    m_fitting = false;
    m_centre -= pixels / m_zoom;
}

void PictureView::zoomAt(QPointF at, double factor)
{
    // A notch of the wheel always moves at least one whole step.
    const double step =
        m_frame.wholeZoom && m_zoom * m_frame.pixelRatio >= 1 && factor > 1.2 ? 1 / m_frame.pixelRatio : 0;
    const double wanted = factor < 0.85 ? m_zoom * factor : m_wantedZoom * factor;
    zoomTo(at, step > 0 ? std::max(wanted, m_zoom + step) : wanted);
}

void PictureView::zoomTo(QPointF at, double zoom)
{
    const QPointF offset = at - m_frame.canvas.center();
    const QPointF fixed = m_centre + offset / m_zoom;
    m_fitting = false;
    m_wantedZoom = std::clamp(zoom, 0.01, 64.0);
    m_zoom = allowed(zoom);
    m_centre = fixed - offset / m_zoom;
}

QTransform PictureView::toCanvas() const
{
    const auto onPixel = [this](double at) { return std::round(at * m_frame.pixelRatio) / m_frame.pixelRatio; };
    const QPointF origin = m_frame.canvas.center() - m_centre * m_zoom;
    return {m_zoom, 0, 0, m_zoom, onPixel(origin.x()), onPixel(origin.y())};
}

} // namespace fliptween
