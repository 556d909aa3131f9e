#include "widgets/timeline/dope_bars.h"

#include "authoring/document/document.h"
#include "authoring/edit/tracks/grips.h"
#include "authoring/edit/tracks/track_shape.h"
#include "runtime/compiled/compiled_animation.h"
#include "widgets/common/theme.h"
#include "widgets/keys/color_band.h"
#include "widgets/keys/time_axis.h"

#include <QPainter>

namespace fliptween {

namespace {

/// The part of a row between two times, cut off just outside the view.
QRectF stretchOf(const QRectF &row, const TimeAxis &axis, edit::TimeSpan span)
{
    const auto x = [&](double time) { return std::clamp(axis.toX(time), row.left() - 9, row.right() + 9); };
    return {QPointF(x(span.from), row.top() + 5), QPointF(x(span.to), row.bottom() - 5)};
}

void paintCycles(QPainter &painter, const QRectF &row, const edit::TrackShape &shape, const TimeAxis &axis,
                 const QColor &color)
{
    const double duration = shape.animation().duration;
    std::vector<edit::TimeSpan> cycles{{0, duration}};
    for (const double time : edit::cycleTimes(shape, static_cast<std::size_t>(row.width() / 6))) {
        if (time > instant && time < duration - instant)
            cycles.push_back({time, std::exchange(cycles.back().to, time)});
    }
    paintSpans(painter, row, cycles, axis, theme::faded(color, 0.16));

    const QRectF bar = stretchOf(row, axis, {0, duration}).adjusted(0, 2, 0, -2);
    const auto [low, high] = shape.range();
    QPolygonF line;
    for (int x = qCeil(bar.left()); x <= bar.right(); x += 2) {
        const double share =
            high > low ? (shape.at(std::clamp(axis.toTime(x), 0.0, duration)) - low) / (high - low) : 0.5;
        line << QPointF(x, std::lerp(bar.bottom(), bar.top(),
                                     std::clamp(shape.track().property == Property::Y ? 1 - share : share, 0.0, 1.0)));
    }
    painter.setPen(color);
    painter.drawPolyline(line);
}

} // namespace

void paintSpans(QPainter &painter, const QRectF &row, const std::vector<edit::TimeSpan> &spans, const TimeAxis &axis,
                const QColor &color)
{
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    for (const edit::TimeSpan span : spans) {
        if (const QRectF bar = stretchOf(row, axis, span); bar.width() > 3)
            painter.drawRoundedRect(bar.adjusted(0.75, 0, -0.75, 0), 3, 3);
        else if (bar.width() > 0)
            painter.drawRect(bar);
    }
}

void paintTrackBar(QPainter &painter, const QRectF &row, const Document &document, const Track &track,
                   const TimeAxis &axis, const QColor &color)
{
    const Curve *curve = document.project().curveOf(track);
    if (kindOf(track.property) == ValueKind::Color) {
        paintColorBand(painter, row.adjusted(0, 6, 0, -6), document, track, axis);
    } else if (!curve) {
        const double duration = document.compiledAnimation()->duration;
        const auto showings = ClipTiming(*document.project().clipOf(track), track)
                                  .showings(duration, static_cast<std::size_t>(row.width()));
        std::vector<edit::TimeSpan> frames;
        for (const ClipTiming::Showing &showing : showings.value_or(std::vector{ClipTiming::Showing{0, 0, duration}}))
            frames.push_back({std::max(0.0, showing.start), std::min(duration, showing.end)});
        paintSpans(painter, row, frames, axis, theme::faded(color, 0.35));
    } else if (const KeyedCurve *keyed = curve->keyed()) {
        const QRectF bar = stretchOf(
            row, axis, {track.fromCurveTime(keyed->keys.front().time), track.fromCurveTime(keyed->keys.back().time)});
        painter.setPen(QPen(theme::faded(color, 0.3), 3));
        painter.drawLine(QLineF(bar.left(), row.center().y(), bar.right(), row.center().y()));
    } else if (const auto shape = edit::TrackShape::of(document.compiled(), track.id)) {
        paintCycles(painter, row, *shape, axis, color);
    }
}

} // namespace fliptween
