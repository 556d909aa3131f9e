#include "widgets/slicer/frame_canvas.h"

#include "authoring/files/text.h"
#include "authoring/render/paint.h"
#include "runtime/motion/angle.h"
#include "runtime/motion/two_bones.h"
#include "widgets/common/controls.h"
#include "widgets/common/theme.h"
#include "widgets/workspace/workspace.h"

#include <QPainter>

namespace fliptween {
namespace {

using edit::Mark;
using edit::MarkKind;
using edit::MarkPlace;

/// Pixels of the screen.
constexpr double markReach = 8;
constexpr double angleArm = 36;

QString moveLabel(const Document &document)
{
    const MarkKind kind = Marking::shownMark(document.project(), document.selection()).kind;
    return kind == MarkKind::Pivot   ? FrameCanvas::tr("Move Pivot")
           : kind == MarkKind::Point ? FrameCanvas::tr("Move Point")
                                     : FrameCanvas::tr("Move Box");
}

class DragMark : public EditGesture {
public:
    DragMark(Workspace &workspace, Marking &marking, double zoom, Qt::Edges edges)
        : EditGesture(workspace.document, edges ? FrameCanvas::tr("Resize Box") : moveLabel(workspace.document)),
          m_workspace(workspace), m_marking(marking), m_zoom(zoom), m_edges(edges)
    {}

    void drag(const Pointer &pointer) override
    {
        const double steps = m_workspace.snaps(pointer.modifiers) ? 1 : 100;
        const auto snapped = [steps](QPointF at) {
            return Vec2{std::round(at.x() * steps) / steps, std::round(at.y() * steps) / steps};
        };
        const QPointF travel = pointer.lockedTravel() / m_zoom;
        document().preview([&](Project &project, const Selection &selection) {
            m_marking.move(project, selection, [&](MarkPlace &place) {
                const QRectF box(toQPoint(place.position), toQPoint(place.position + place.size));
                const QRectF moved = m_edges ? withEdgesMoved(box, m_edges, travel) : box.translated(travel);
                place.position = snapped(moved.topLeft());
                place.size = m_edges ? snapped(moved.bottomRight()) - place.position : place.size;
            });
        });
    }

private:
    Workspace &m_workspace;
    Marking &m_marking;
    double m_zoom;
    Qt::Edges m_edges;
};

class TurnPoint : public EditGesture {
public:
    TurnPoint(Workspace &workspace, Marking &marking, QPointF centre)
        : EditGesture(workspace.document, FrameCanvas::tr("Turn Point")), m_workspace(workspace), m_marking(marking),
          m_centre(centre)
    {}

    void drag(const Pointer &pointer) override
    {
        const double step = pointer.shift() ? 15 : m_workspace.snaps(pointer.modifiers) ? 1 : 0.01;
        const double angle = std::round(angleBetween({1, 0}, toVec2(pointer.at - m_centre)) / step) * step + 0.0;
        document().preview([&](Project &project, const Selection &selection) {
            m_marking.move(project, selection, [angle](MarkPlace &place) { place.angle = angle; });
        });
        Q_EMIT m_workspace.hint(FrameCanvas::tr("%1°     Shift steps by 15°, Esc cancels.").arg(formatNumber(angle)));
    }

private:
    Workspace &m_workspace;
    Marking &m_marking;
    QPointF m_centre;
};

/// The frame that the selected clip shows just before the shown one, or just after it. Null if there is none.
const Frame *neighbourFrame(const Document &document, bool isEarlier)
{
    const auto entry = Marking::shownEntry(document.project(), document.selection());
    if (!entry)
        return nullptr;
    const SharedList<ClipFrame> &entries = document.clip()->frames;
    return document.project().frame(entries[(*entry + (isEarlier ? entries.size() - 1 : 1)) % entries.size()].frame);
}

} // namespace

FrameCanvas::FrameCanvas(Workspace &workspace, Marking &marking)
    : PictureCanvas(tr("Frame")), m_workspace(workspace), m_marking(marking)
{
    setMinimumHeight(60);
    connect(&workspace.document, &Document::changed, this, [this, size = PixelPair()]() mutable {
        const PixelPair now = frame() ? frame()->fullSize() : PixelPair();
        setPicture(QRect(0, 0, now.x, now.y), {12, 12, 12, 12});
        if (std::exchange(size, now) != now)
            fitAll();
    });
}

const Frame *FrameCanvas::frame() const
{
    return Marking::shownFrame(m_workspace.document.project(), m_workspace.document.selection());
}

QRectF FrameCanvas::rectOf(MarkPlace place) const
{
    return {view().toCanvas().map(toQPoint(place.position)),
            view().toCanvas().map(toQPoint(place.position + place.size))};
}

std::optional<QPointF> FrameCanvas::angleHandle() const
{
    const Mark mark = Marking::shownMark(m_workspace.document.project(), m_workspace.document.selection());
    const std::optional<MarkPlace> place = mark.kind == MarkKind::Point ? edit::placeOf(*frame(), mark) : std::nullopt;
    return place ? std::optional(rectOf(*place).topLeft() + toQPoint(unitVector(place->angle)) * angleArm)
                 : std::nullopt;
}

bool FrameCanvas::isOnAngleHandle(QPointF at) const
{
    const std::optional<QPointF> handle = angleHandle();
    return handle && QLineF(*handle, at).length() <= markReach;
}

std::vector<FrameCanvas::Ghost> FrameCanvas::ghosts() const
{
    std::vector<Ghost> found;
    for (const bool isEarlier : {true, false}) {
        const Frame *other = neighbourFrame(m_workspace.document, isEarlier);
        if (!other || other == frame())
            continue;
        for (const NamedPoint &point : other->points) {
            const Vec2 position = point.position - other->pivotOrCentre() + frame()->pivotOrCentre();
            found.push_back({{MarkKind::Point, point.name}, {position, {}, point.angle}, isEarlier});
        }
    }
    return found;
}

std::optional<FrameCanvas::Ghost> FrameCanvas::missingPointAt(QPointF at) const
{
    for (const Ghost &ghost : ghosts()) {
        if (!edit::placeOf(*frame(), ghost.mark) && QLineF(rectOf(ghost.place).topLeft(), at).length() <= markReach)
            return ghost;
    }
    return std::nullopt;
}

/// In the colours of the stage's onion skins.
void FrameCanvas::paintGhosts(QPainter &painter) const
{
    painter.setBrush(Qt::NoBrush);
    for (const auto &[mark, place, isEarlier] : ghosts()) {
        const QPointF at = rectOf(place).topLeft();
        painter.setPen(QPen(
            QColor::fromRgbF(isEarlier ? 1.F : 0.5F, isEarlier ? 0.5F : 0.8F, isEarlier ? 0.5F : 1.F, 0.65F), 1.2));
        painter.drawEllipse(at, 3.5, 3.5);
        painter.drawLine(at + toQPoint(unitVector(place.angle)) * 3.5,
                         at + toQPoint(unitVector(place.angle)) * angleArm / 2.5);
    }
}

void FrameCanvas::paintFrame(QPainter &painter, const Frame &shown, Vec2 shift) const
{
    Document &document = m_workspace.document;
    painter.setTransform(toQTransform(Matrix::translation(shift) * shown.toUpright()) * view().toCanvas());
    painter.setRenderHint(QPainter::SmoothPixmapTransform, view().zoom() < 1);
    painter.drawImage(QPoint(), document.images().get(*document.project().sheetOf(shown.id)).forPainting,
                      toQRect(shown.rect));
    painter.resetTransform();
}

void FrameCanvas::paintMark(QPainter &painter, const Mark &mark, MarkPlace place, bool isSelected) const
{
    const QRectF box = rectOf(place);
    const QPointF at = box.topLeft();
    const QColor color = mark.kind == MarkKind::Pivot   ? theme::accent
                         : mark.kind == MarkKind::Point ? theme::event
                                                        : theme::warning;
    for (const QPen &pen : {QPen(theme::faded(theme::canvas, 0.7), 3.5), QPen(color, 1.5)}) {
        painter.setPen(pen);
        painter.setBrush(isSelected && mark.kind != MarkKind::Box ? QBrush(Qt::white) : Qt::NoBrush);
        if (mark.kind == MarkKind::Pivot)
            painter.drawLines(
                QList<QLineF>{{at - QPointF(9, 0), at + QPointF(9, 0)}, {at - QPointF(0, 9), at + QPointF(0, 9)}});
        if (mark.kind == MarkKind::Point && (isSelected || place.angle != 0)) {
            const QPointF end = at + toQPoint(unitVector(place.angle)) * (isSelected ? angleArm : angleArm / 2.5);
            painter.drawLine(at, end);
            if (isSelected)
                painter.drawEllipse(end, 3, 3);
        }
        if (mark.kind == MarkKind::Box)
            painter.drawRect(box);
        else
            painter.drawEllipse(at, 4, 4);
    }
    if (isSelected && mark.kind == MarkKind::Box)
        paintHandles(painter, box, color);
    if (mark.name.empty())
        return;
    const QString name = painter.fontMetrics().elidedText(qString(mark.name), Qt::ElideRight, 90);
    const QRectF tag(
        at + (mark.kind == MarkKind::Box ? QPointF(5, -17) : QPointF(6, unitVector(place.angle).y < 0 ? 6 : -21)),
        QSizeF(painter.fontMetrics().horizontalAdvance(name) + 8, 15));
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::faded(theme::canvas, 0.8));
    painter.drawRoundedRect(tag, 3, 3);
    painter.setPen(color);
    painter.drawText(tag, Qt::AlignCenter, name);
}

void FrameCanvas::paintContent(QPainter &painter)
{
    const Frame *shown = frame();
    if (!shown) {
        paintAdvice(painter, tr("Pivots, points and boxes belong to frames. Add a sheet and slice it first."));
        return;
    }
    const Document &document = m_workspace.document;
    const Mark selected = Marking::shownMark(document.project(), document.selection());
    painter.fillRect(rectOf({{}, shown->fullSize().toVec2()}).intersected(rect()), theme::checkers());
    // To line this frame up with, while its pivot alone is being set.
    if (const Frame *before = neighbourFrame(document, true);
        before && selected.kind == MarkKind::Pivot && m_marking.scopeOf(MarkKind::Pivot) == MarkScope::Frame) {
        painter.setOpacity(0.3);
        paintFrame(painter, *before, shown->pivotOrCentre() - before->pivotOrCentre());
        painter.setOpacity(1);
    }
    paintFrame(painter, *shown, {});

    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme::dim);
    painter.drawText(rect().adjusted(12, 6, -12, 0), Qt::AlignTop,
                     painter.fontMetrics().elidedText(qString(shown->name), Qt::ElideMiddle, width() / 3));
    paintGhosts(painter);
    std::vector<Mark> marks = edit::marksOf(*shown);
    std::ranges::reverse(marks);
    for (const Mark &mark : marks)
        paintMark(painter, mark, edit::placeOf(*shown, mark).value_or(MarkPlace{}), mark == selected);
}

std::optional<FrameCanvas::Hit> FrameCanvas::hitAt(QPointF at) const
{
    const Frame *shown = frame();
    if (!shown)
        return std::nullopt;
    // The selected one first, as marks may lie on each other. Then dots and edges before insides.
    std::vector<Mark> marks = edit::marksOf(*shown);
    std::ranges::stable_partition(marks,
                                  [this](const Mark &mark) { return mark == m_workspace.document.selection().mark; });
    std::optional<Hit> inside;
    for (const Mark &mark : marks) {
        const QRectF box = rectOf(edit::placeOf(*shown, mark).value_or(MarkPlace{}));
        if (mark.kind != MarkKind::Box && QLineF(at, box.topLeft()).length() <= markReach)
            return Hit{mark};
        if (const Qt::Edges edges = edgesAt(box, at); mark.kind == MarkKind::Box && edges)
            return Hit{mark, edges};
        if (!inside && box.contains(at))
            inside = {mark};
    }
    return inside;
}

std::unique_ptr<Gesture> FrameCanvas::press(const Pointer &pointer)
{
    Document &document = m_workspace.document;
    if (isOnAngleHandle(pointer.at)) {
        const MarkPlace place = edit::placeOf(*frame(), document.selection().mark).value_or(MarkPlace{});
        return std::make_unique<TurnPoint>(m_workspace, m_marking, rectOf(place).topLeft());
    }
    const std::optional<Hit> hit = hitAt(pointer.at);
    if (const std::optional<Ghost> ghost = missingPointAt(pointer.at);
        ghost && (!hit || hit->mark.kind == MarkKind::Box)) {
        document.apply(tr("Add Point"), [&](Project &project, Selection &selection) {
            edit::placeMarks(project, frame()->id, {}, ghost->mark, ghost->place);
            selection.mark = ghost->mark;
        });
        return std::make_unique<DragMark>(m_workspace, m_marking, view().zoom(), Qt::Edges());
    }
    if (!hit)
        return nullptr;
    m_workspace.document.select([&](Selection &selection) { selection.mark = hit->mark; });
    return std::make_unique<DragMark>(m_workspace, m_marking, view().zoom(), hit->edges);
}

Canvas::Hover FrameCanvas::hover(QPointF at)
{
    if (isOnAngleHandle(at))
        return {tr("Drag to turn the point, and whatever rides it.  Shift steps by 15°."), Qt::PointingHandCursor};
    if (const std::optional<Ghost> ghost = missingPointAt(at))
        return {tr("Click to give this frame the point “%1” too.").arg(qString(ghost->mark.name)),
                Qt::PointingHandCursor};
    const std::optional<Hit> hit = hitAt(at);
    return {tr("Drag the pivot, a point or a box; arrows nudge it.  Page Up and Page Down go through the frames."),
            hit ? cursorFor(hit->edges) : Qt::ArrowCursor};
}

bool FrameCanvas::nudge(QPoint pixels)
{
    return m_workspace.document.apply(
        moveLabel(m_workspace.document), [&](Project &project, const Selection &selection) {
            m_marking.move(project, selection, [pixels](MarkPlace &place) {
                place.position = place.position + PixelPair{pixels.x(), pixels.y()}.toVec2();
            });
        });
}

} // namespace fliptween
