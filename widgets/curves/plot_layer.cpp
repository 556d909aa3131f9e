#include "widgets/curves/plot_layer.h"

#include "widgets/curves/curve_painter.h"

#include <QPainter>

namespace fliptween {

bool PlotLayer::update(const QImage &canvas, std::span<const Plot> plots, const CompiledProject &scene,
                       const TimeAxis &axis)
{
    const auto looksSame = [](const Plot &a, const Plot &b) {
        return a.hasSameCurve(b) && a.map == b.map && a.isLocked == b.isLocked;
    };
    const std::pair times(axis.toTime(0), axis.toTime(1));
    if (m_image.size() == canvas.size() && m_image.devicePixelRatio() == canvas.devicePixelRatio() && m_times == times
        && std::ranges::equal(plots, m_plots, looksSame))
        return false;
    if (m_image.size() != canvas.size())
        m_image = QImage(canvas.size(), QImage::Format_ARGB32_Premultiplied);
    m_image.setDevicePixelRatio(canvas.devicePixelRatio());
    m_image.fill(0);
    QPainter own(&m_image);
    paintPlots(own, m_image, plots, axis);
    m_plots.assign(plots.begin(), plots.end());
    m_scene = scene;
    m_times = times;
    return true;
}

} // namespace fliptween
