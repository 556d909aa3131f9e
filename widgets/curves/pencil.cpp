#include "widgets/curves/pencil.h"

#include "authoring/edit/curves/stroke.h"
#include "widgets/common/theme.h"
#include "widgets/workspace/take_flow.h"

#include <QPainter>

namespace fliptween {

namespace {

class Pencil : public Gesture {
public:
    Pencil(KeyCanvas &canvas, const Plot &plot, const Pointer &pointer)
        : m_canvas(canvas), m_map(plot.map), m_take(startTake(canvas.workspace())),
          m_stroke{plot.shape.track().node, plot.shape.track().property, plot.id(), {}, 1 / std::abs(plot.map.slope)},
          m_duration(plot.shape.animation().duration), m_line({pointer.at})
    {}

    void drag(const Pointer &pointer) override
    {
        // The line runs one way in time: from its start towards the pointer. Going back rubs out.
        const double way = pointer.at.x() < pointer.start.x() ? -1 : 1;
        while (
            m_line.size() > 1
            && ((m_line.back().x() - pointer.at.x()) * way >= 0 || (m_line.back().x() - pointer.start.x()) * way <= 0))
            m_line.pop_back();
        m_line << pointer.at;
        m_take.strokes.clear();
        if (std::vector<Vec2> points = pointsOfLine(pointer); points.size() > 1)
            m_take.strokes.emplace_back(m_stroke).points = std::move(points);
        previewTake(m_canvas.workspace(), m_take);
    }

    void finish() override { finishTake(m_canvas.workspace(), m_take, KeyCanvas::tr("Draw Curve")); }
    void cancel() override { m_canvas.document().cancel(); }

    void paint(QPainter &painter) const override
    {
        painter.setPen(QPen(theme::faded(theme::text, 0.55), 1.2));
        painter.drawPolyline(m_line);
    }

private:
    /// The part of the line within the animation, with its ends snapped. Empty if it is too short.
    std::vector<Vec2> pointsOfLine(const Pointer &pointer) const
    {
        std::vector<Vec2> all;
        for (const QPointF at : m_line)
            all.push_back({m_canvas.axis().toTime(at.x()), m_map.toValue(at.y())});
        std::ranges::sort(all, {}, &Vec2::x);
        const auto snapped = [&](double time) {
            return std::clamp(m_canvas.snapTime(time, pointer, {0, m_duration}), 0.0, m_duration);
        };
        const double from = snapped(all.front().x);
        const double to = snapped(all.back().x);
        if ((to - from) * m_canvas.axis().pixelsPerSecond() < 4 || to - from < 1e-3)
            return {};
        return edit::strokeBetween(all, from, to);
    }

    KeyCanvas &m_canvas;
    ValueMap m_map;
    edit::Take m_take;
    /// All but its points.
    edit::Stroke m_stroke;
    double m_duration;
    QPolygonF m_line;
};

} // namespace

std::unique_ptr<Gesture> pencilGesture(KeyCanvas &canvas, const Plot &plot, const Pointer &pointer)
{
    return std::make_unique<Pencil>(canvas, plot, pointer);
}

} // namespace fliptween
