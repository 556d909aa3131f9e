#include "widgets/curves/curve_painter.h"

#include "authoring/edit/tracks/variation.h"
#include "widgets/common/column_raster.h"
#include "widgets/common/controls.h"
#include "widgets/common/theme.h"

#include <QPainter>

namespace fliptween {
namespace {

/// Past this many kinks in view, besides its keys, a curve is sampled at even steps alone.
constexpr std::size_t mostBreaks = 20'000;
/// Among more curves than these, lines are thin, as a wider pen costs many times more; then they
/// are drawn by columns; and among more keys than these, those are dots.
constexpr std::size_t fewPlots = 8;
constexpr std::size_t manyPlots = 24;
constexpr std::size_t manyKeys = 1500;

using Sampler = void (Plot::*)(std::span<double>) const;

/// A point every two pixels, on both sides of every kink and between any two, so that no spike or
/// jump is missed.
QPolygonF trace(const Plot &plot, const TimeAxis &axis, int width, TimeRange part, Sampler sampler = &Plot::sample)
{
    const double from = std::max(part.from, axis.toTime(-2));
    const double to = std::min(part.to, axis.toTime(width + 2));
    if (from >= to)
        return {};
    const bool isInside = part.from >= 0 && part.to <= plot.shape.animation().duration;
    const std::vector<double> breaks = isInside ? plot.shape.breaks(from, to, mostBreaks) : std::vector{from, to};
    std::vector<double> times;
    times.reserve(4 * breaks.size() + static_cast<std::size_t>(width));
    for (std::size_t i = 0; i + 1 < breaks.size(); ++i) {
        const double length = breaks[i + 1] - breaks[i];
        const double inset = std::min(1e-5, length / 64);
        const int steps = std::max(2, static_cast<int>(length * axis.pixelsPerSecond() / 2) + 1);
        const double step = (length - 2 * inset) / steps;
        for (int n = 0; n <= steps; ++n)
            times.push_back(breaks[i] + inset + n * step);
    }
    std::vector<double> values = times;
    (plot.*sampler)(values);
    QPolygonF line(std::ssize(times));
    std::ranges::transform(times, values, line.begin(), [&](double time, double value) {
        return QPointF(axis.toX(time), std::clamp(plot.map.toY(value), -1e4, 1e4));
    });
    return line;
}

void paintBand(QPainter &painter, const Plot &plot, const TimeAxis &axis, int width, const QColor &color)
{
    const double from = std::max(-2.0, axis.toX(0));
    const double to = std::min(width + 2.0, axis.toX(plot.shape.animation().duration - 4 * instant));
    const int steps = static_cast<int>(std::max(0.0, to - from) / 3);
    QPolygonF lower;
    QPolygonF upper;
    for (int i = 0; steps > 0 && i <= steps; ++i) {
        const double x = std::lerp(from, to, static_cast<double>(i) / steps);
        const edit::Band band = edit::bandAt(plot.shape, axis.toTime(x));
        lower << QPointF(x, std::clamp(plot.map.toY(band.lower.value), -1e4, 1e4));
        upper.prepend(QPointF(x, std::clamp(plot.map.toY(band.upper.value), -1e4, 1e4)));
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::faded(color, plot.isCurrent ? 0.2 : 0.05));
    painter.drawPolygon(lower + upper);
    painter.setPen(QPen(theme::faded(color, plot.isCurrent ? 0.7 : 0.15), 1));
    painter.drawPolyline(lower);
    painter.drawPolyline(upper);
}

void paintCurve(QPainter &painter, QImage &image, const Plot &plot, const TimeAxis &axis, std::size_t company)
{
    const QColor color = theme::faded(theme::colorOf(plot.shape.track().property), plot.isLocked    ? 0.45
                                                                                   : plot.isCurrent ? 1
                                                                                                    : 0.8);
    const int width = qCeil(image.deviceIndependentSize().width());
    const auto draw = [&](const QPolygonF &line, const QPen &pen) {
        if (company > manyPlots || line.size() > width * 3 / 2) {
            ColumnRaster(image).drawGraph(line, pen.color());
        } else {
            painter.setPen(pen);
            painter.drawPolyline(line);
        }
    };
    if (plot.hasBand() && (plot.isCurrent || company <= fewPlots))
        paintBand(painter, plot, axis, width, color);
    const double duration = plot.shape.animation().duration;
    for (const TimeRange outside : {TimeRange{axis.toTime(-2), 0}, {duration, axis.toTime(width + 2)}})
        draw(trace(plot, axis, width, outside), QPen(theme::faded(color, 0.28), 1));
    if (plot.shape.track().follow && plot.graph == Graph::Value)
        draw(trace(plot, axis, width, {0, duration}, &Plot::sampleTarget),
             QPen(theme::faded(color, 0.6), 1, Qt::DashLine));
    const double thickness = plot.isCurrent ? 2.2 : company > fewPlots ? 1 : 1.5;
    draw(trace(plot, axis, width, {0, duration}), QPen(color, thickness, Qt::SolidLine, Qt::RoundCap, Qt::BevelJoin));
}

/// The place of a grip's name within `room`: the first corner of the grip that is clear of `labels`, or else the first.
/// Grips of the two ways often share a line, so one kind is named below it first, and the other above.
QRectF placeGripLabel(QPointF grip, bool movesInTime, QSizeF size, QSizeF room, const QRegion &labels)
{
    const double below = 7;
    const double above = -4 - size.height();
    std::vector<QRectF> places;
    for (const double dx : {7.0, -7 - size.width()}) {
        for (const double dy : {movesInTime ? below : above, movesInTime ? above : below}) {
            places.emplace_back(QPointF(std::max(0.0, std::min(grip.x() + dx, room.width() - size.width())),
                                        std::max(0.0, std::min(grip.y() + dy, room.height() - size.height()))),
                                size);
        }
    }
    const auto clear =
        std::ranges::find_if(places, [&](const QRectF &place) { return !labels.intersects(place.toRect()); });
    return clear == places.end() ? places.front() : *clear;
}

/// A pill that lies along the way in which it moves, with its name beside it.
void paintGrip(QPainter &painter, const edit::Grip &grip, QPointF at, const QColor &color, QRegion &labels)
{
    const edit::GripInfo info = edit::gripInfo(grip.kind);
    const QRectF view = painter.viewport();
    const QSizeF room = view.size() / painter.device()->devicePixelRatioF();
    if (grip.kind == edit::GripKind::Baseline) {
        painter.setPen(QPen(theme::faded(color, 0.45), 1, Qt::DashLine));
        painter.drawLine(QLineF(0, at.y(), room.width(), at.y()));
    }
    const QPointF half = info.movesInTime ? QPointF(8, 4.5) : QPointF(4.5, 8);
    painter.setPen(QPen(theme::text, 1.5));
    painter.setBrush(color);
    painter.drawRoundedRect(QRectF(at - half, at + half), 4.5, 4.5);

    const QSizeF size(painter.fontMetrics().horizontalAdvance(info.name) + 8, 15);
    const QRectF label = placeGripLabel(at, info.movesInTime, size, room, labels);
    labels += label.toRect();
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::faded(theme::canvas, 0.75));
    painter.drawRoundedRect(label, 3, 3);
    painter.setPen(theme::dim);
    painter.drawText(label, Qt::AlignCenter, info.name);
}

} // namespace

ValueGrid valueGridOf(const Plot &plot)
{
    return {plot.map, plot.graph,
            plot.isCurrent ? theme::faded(theme::colorOf(plot.shape.track().property), 0.75) : theme::dim};
}

void paintValueGrid(QPainter &painter, const ValueGrid &grid, QSize size)
{
    const double step = roundStep(34 / std::abs(grid.map.slope));
    const double first = std::ceil(std::min(grid.map.toValue(0), grid.map.toValue(size.height())) / step);
    for (int i = 0; i <= size.height() / 34 + 1; ++i) {
        const double value = (first + i) * step;
        const double y = std::floor(grid.map.toY(value));
        if (y < 0 || y > size.height())
            continue;
        painter.fillRect(QRectF(0, y, size.width(), 1), theme::faded(theme::text, first + i == 0 ? 0.14 : 0.06));
        painter.setPen(grid.labelColor);
        if (y > 14)
            painter.drawText(QPointF(6, y - 4), formatNumber(value, 6) + (grid.graph == Graph::Speed ? "/s" : ""));
    }
}

void paintPlots(QPainter &painter, QImage &image, std::span<const Plot> plots, const TimeAxis &axis)
{
    painter.setRenderHint(QPainter::Antialiasing);
    const SpotFilter inView = SpotFilter::inView(qCeil(image.deviceIndependentSize().width()));
    std::size_t keys = 0;
    for (const Plot &plot : plots) {
        paintCurve(painter, image, plot, axis, plots.size());
        keys += plot.shape.keys() ? inView.keysOf(plot.shape.track(), *plot.shape.keys(), axis).size() : 0;
    }
    for (const Plot &plot : plots) {
        const QColor color = theme::faded(theme::colorOf(plot.shape.track().property), plot.isLocked ? 0.4 : 1);
        paintKeys(painter, image, plot.keySpots(axis, inView), {color, plot.isCurrent ? 6 : 4.5, keys > manyKeys});
    }
}

void paintControl(QPainter &painter, const CurveControl &control, const QColor &color, QRegion &labels)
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
                   [&](const edit::Grip &grip) { paintGrip(painter, grip, control.at, color, labels); },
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
