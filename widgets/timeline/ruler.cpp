#include "widgets/timeline/ruler.h"

#include "widgets/common/controls.h"
#include "widgets/common/theme.h"

#include <QPainter>

namespace fliptween {
namespace {

class Scrub : public Gesture {
public:
    Scrub(const TimeCanvas &ruler, const Pointer &pointer)
        : m_ruler(ruler), m_transport(ruler.workspace().transport), m_before(m_transport.time()),
          m_wasPlaying(m_transport.isPlaying())
    {
        m_transport.setPlaying(false);
        Scrub::drag(pointer);
    }

    void drag(const Pointer &pointer) override
    {
        m_transport.scrub(m_ruler.snapTime(m_ruler.axis().toTime(pointer.at.x()), pointer));
    }

    void cancel() override
    {
        m_transport.seek(m_before);
        m_transport.setPlaying(m_wasPlaying);
    }

private:
    const TimeCanvas &m_ruler;
    Transport &m_transport;
    double m_before;
    bool m_wasPlaying;
};

class DrawRange : public Gesture {
public:
    DrawRange(const TimeCanvas &ruler, double anchor)
        : m_ruler(ruler), m_transport(ruler.workspace().transport), m_anchor(anchor), m_before(m_transport.range())
    {}

    void drag(const Pointer &pointer) override
    {
        const double time = m_ruler.snapTime(m_ruler.axis().toTime(pointer.at.x()), pointer);
        m_transport.setRange(TimeRange{std::min(time, m_anchor), std::max(time, m_anchor)});
    }

    void click(const Pointer &pointer) override
    {
        if (pointer.shift())
            m_transport.setRange(std::nullopt);
    }

    void cancel() override { m_transport.setRange(m_before); }

private:
    const TimeCanvas &m_ruler;
    Transport &m_transport;
    double m_anchor;
    std::optional<TimeRange> m_before;
};

} // namespace

Ruler::Ruler(Workspace &workspace, TimeAxis &axis) : TimeCanvas(tr("Ruler"), workspace, axis)
{
    using enum Command;
    setFixedHeight(28);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    for (const Command command : {LoopFromHere, LoopToHere, ClearLoopRange, RulerInFrames, Retime})
        addAction(workspace.commands[command]);
    connect(&workspace.transport, &Transport::stateChanged, this, &Canvas::refresh);
}

void Ruler::resizeEvent(QResizeEvent * /*event*/)
{
    axis().setWidth(width());
}

void Ruler::paintContent(QPainter &painter)
{
    painter.fillRect(rect(), theme::panel);
    if (const auto range = workspace().transport.range()) {
        const QRectF band(QPointF(axis().toX(range->from), 0), QPointF(axis().toX(range->to), height()));
        painter.fillRect(band.intersected(rect()), theme::selected);
        for (const double x : {band.left(), band.right()})
            painter.fillRect(QRectF(x - 1.5, 0, 3, height()).intersected(rect()), theme::accent);
    }
    for (const TimeAxis::Tick &tick : axis().ticks()) {
        const int length = tick.label.isEmpty() ? 5 : 10;
        painter.fillRect(QRectF(std::floor(axis().toX(tick.time)), height() - length, 1, length),
                         theme::faded(theme::dim, 0.7));
    }
}

void Ruler::paintLabels(QPainter &painter, const QRectF &covered) const
{
    painter.setPen(theme::dim);
    for (const TimeAxis::Tick &tick : axis().ticks()) {
        const QRectF place(std::floor(axis().toX(tick.time)) + 4, 0,
                           painter.fontMetrics().horizontalAdvance(tick.label), 15);
        // Part of a label would read as another number.
        if (place.left() >= 0 && !place.intersects(covered))
            painter.drawText(place.bottomLeft(), tick.label);
    }
}

void Ruler::paintOverlay(QPainter &painter)
{
    const Transport &transport = workspace().transport;
    const bool inFrames = workspace().commands.isOn(Command::RulerInFrames);
    const QString text =
        inFrames ? QString::number(transport.frameNumber()) : QString::number(transport.time(), 'f', 2);
    const double half = std::max(20, painter.fontMetrics().horizontalAdvance(text) / 2 + 6);
    const QRectF tag = document().animation()
                           ? QRectF(std::floor(axis().toX(transport.time())) + 0.5 - half, 0, 2 * half, 20)
                           : QRectF();
    paintLabels(painter, tag.isNull() ? tag : tag.adjusted(-4, 0, 4, 0));
    TimeCanvas::paintOverlay(painter);
    if (!tag.intersects(rect()))
        return;
    painter.fillRect(QRectF(tag.left(), 0, tag.width(), 2), theme::panel);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::accent);
    painter.drawRoundedRect(tag.adjusted(0, 2, 0, 0), 4, 4);
    QFont bold = painter.font();
    bold.setWeight(QFont::DemiBold);
    painter.setFont(bold);
    painter.setPen(theme::canvas);
    painter.drawText(tag.adjusted(0, 2, 0, 0), Qt::AlignCenter, text);
}

std::optional<double> Ruler::anchorOpposite(QPointF at) const
{
    const auto range = workspace().transport.range();
    const auto edge = range
                          ? nearestWithin(axis().toTime(at.x()), {range->from, range->to}, 4 / axis().pixelsPerSecond())
                          : std::nullopt;
    return edge ? std::optional(*edge == range->from ? range->to : range->from) : std::nullopt;
}

std::unique_ptr<Gesture> Ruler::press(const Pointer &pointer)
{
    if (const auto anchor = anchorOpposite(pointer.at))
        return std::make_unique<DrawRange>(*this, *anchor);
    if (pointer.shift())
        return std::make_unique<DrawRange>(*this, snapTime(axis().toTime(pointer.at.x()), pointer));
    return std::make_unique<Scrub>(*this, pointer);
}

Canvas::Hover Ruler::hover(QPointF at)
{
    if (anchorOpposite(at))
        return {tr("Drag to change the loop range.  Shift-click clears it."), Qt::SplitHCursor};
    return {tr("Drag to scrub.  Shift-drag sets a loop range; right-click for more.")};
}

} // namespace fliptween
