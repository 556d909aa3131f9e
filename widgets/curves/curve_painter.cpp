#include "widgets/curves/curve_painter.h"

#include "widgets/common/controls.h"
#include "widgets/common/theme.h"

#include <QPainter>

namespace fliptween {
namespace {

/// Past this many kinks in view, the columns alone are sampled.
constexpr std::size_t mostBreaks = 20'000;

/// A point every two pixels, and on both sides of every kink, so that no spike or jump is missed.
template<class Value>
QPolygonF trace(const Plot &plot, const TimeAxis &axis, QSize size, TimeRange part, Value value)
{
    const double from = std::max(part.from, axis.toTime(-2));
    const double to = std::min(part.to, axis.toTime(size.width() + 2));
    QPolygonF line;
    if (from >= to)
        return line;
    const auto add = [&](double time) {
        line << QPointF(axis.toX(time), std::clamp(plot.map.toY(value(time)), -1e4, 1e4));
    };
    const bool isInside = part.from >= 0 && part.to <= plot.shape.animation().duration;
    const std::vector<double> breaks = isInside ? plot.shape.breaks(from, to, mostBreaks) : std::vector{from, to};
    for (std::size_t i = 0; i + 1 < breaks.size(); ++i) {
        const double inset = std::min(1e-5, (breaks[i + 1] - breaks[i]) / 4);
        const int steps =
            std::max(1, static_cast<int>(std::ceil((breaks[i + 1] - breaks[i]) * axis.pixelsPerSecond() / 2)));
        for (int n = 0; n <= steps; ++n)
            add(std::lerp(breaks[i] + inset, breaks[i + 1] - inset, static_cast<double>(n) / steps));
    }
    return line;
}

} // namespace

void paintValueGrid(QPainter &painter, const Plot &plot, QSize size)
{
    const double step = roundStep(34 / std::abs(plot.map.slope));
    const double first = std::ceil(std::min(plot.map.toValue(0), plot.map.toValue(size.height())) / step);
    const QColor color = plot.isCurrent ? theme::faded(theme::colorOf(plot.shape.track().property), 0.75) : theme::dim;
    for (int i = 0; i <= size.height() / 34 + 1; ++i) {
        const double value = (first + i) * step;
        const double y = std::floor(plot.map.toY(value));
        if (y < 0 || y > size.height())
            continue;
        painter.fillRect(QRectF(0, y, size.width(), 1), theme::faded(theme::text, first + i == 0 ? 0.14 : 0.06));
        painter.setPen(color);
        if (y > 14)
            painter.drawText(QPointF(6, y - 4), formatNumber(value, 6) + (plot.graph == Graph::Speed ? "/s" : ""));
    }
}

void paintPlot(QPainter &painter, const Plot &plot, const TimeAxis &axis, QSize size, bool thin)
{
    const QColor color = theme::faded(theme::colorOf(plot.shape.track().property), plot.isLocked    ? 0.45
                                                                                   : plot.isCurrent ? 1
                                                                                                    : 0.8);
    const double duration = plot.shape.animation().duration;
    const auto value = [&](double time) { return plot.valueAt(time); };
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(theme::faded(color, 0.28), 1));
    painter.drawPolyline(trace(plot, axis, size, {axis.toTime(-2), 0}, value));
    painter.drawPolyline(trace(plot, axis, size, {duration, axis.toTime(size.width() + 2)}, value));
    if (plot.shape.track().follow && plot.graph == Graph::Value) {
        painter.setPen(QPen(theme::faded(color, 0.6), 1, Qt::DashLine));
        painter.drawPolyline(trace(plot, axis, size, {0, duration}, [&](double time) { return plot.targetAt(time); }));
    }
    const QPolygonF line = trace(plot, axis, size, {0, duration}, value);
    const double wide = plot.isCurrent ? 2.2 : 1.5;
    painter.setPen(QPen(color, line.size() / 2 > size.width() || (thin && !plot.isCurrent) ? 1 : wide, Qt::SolidLine,
                        Qt::RoundCap, Qt::BevelJoin));
    painter.drawPolyline(line);
}

void paintControl(QPainter &painter, const CurveControl &control, const QColor &color)
{
    if (!QRectF(-1e4, -1e4, 2e4, 2e4).contains(control.at))
        return;
    std::visit(
        Overloaded{[&](const HandleControl &handle) {
                       painter.setPen(theme::faded(theme::text, 0.55));
                       painter.drawLine(handle.keyAt, control.at);
                       painter.setPen(QPen(theme::text, 1.2));
                       painter.setBrush(handle.isAutomatic ? theme::canvas : theme::text);
                       painter.drawEllipse(control.at, 3.5, 3.5);
                   },
                   [&](KnobControl) {
                       painter.setPen(QPen(theme::text, 2));
                       painter.setBrush(color);
                       painter.drawEllipse(control.at, 5, 5);
                   },
                   [&](const SeamControl &seam) {
                       const bool isJump = seam.seam == edit::Seam::ValueJumps;
                       const QColor mark = isJump ? theme::warning : theme::dim;
                       painter.setPen(QPen(mark, 1.5, Qt::DotLine));
                       if (isJump)
                           painter.drawLine(seam.restartsAt,
                                            QPointF(seam.restartsAt.x(), 2 * control.at.y() - seam.restartsAt.y()));
                       const QRectF tag(control.at - QPointF(19, 8), QSizeF(38, 16));
                       painter.setPen(mark);
                       painter.setBrush(theme::panel);
                       painter.drawRoundedRect(tag, 8, 8);
                       painter.drawText(tag, Qt::AlignCenter, isJump ? KeyCanvas::tr("jump") : KeyCanvas::tr("kink"));
                   }},
        control.kind);
}

} // namespace fliptween
