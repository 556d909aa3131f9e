#include "widgets/curves/curve_backdrop.h"

#include "widgets/common/theme.h"

#include <QPainter>

namespace fliptween {

void CurveBackdrop::paint(QPainter &painter, const QImage &canvas, std::span<const Plot> plots,
                          const CompiledProject &scene, const TimeAxis &axis)
{
    const std::span behind(plots.begin(), std::ranges::find_if(plots, &Plot::isCurrent));
    const bool layerIsNew = !behind.empty() && m_layer.update(canvas, behind, scene, axis);
    Look look{canvas.size(), canvas.devicePixelRatio(), axis.grid(),
              plots.empty() ? std::nullopt : std::optional(valueGridOf(plots.back())), !behind.empty()};
    if (layerIsNew || look != m_look) {
        m_look = std::move(look);
        if (m_image.size() != canvas.size())
            m_image = QImage(canvas.size(), canvas.format());
        m_image.setDevicePixelRatio(canvas.devicePixelRatio());
        m_image.fill(theme::canvas);
        const QSize size = canvas.deviceIndependentSize().toSize();
        QPainter own(&m_image);
        own.setFont(painter.font());
        m_look.times.paint(own, size.height());
        if (m_look.values)
            paintValueGrid(own, *m_look.values, size);
        if (m_look.hasLayer)
            own.drawImage(QPoint(), m_layer.image());
    }
    painter.drawImage(QPoint(), m_image);
}

} // namespace fliptween
