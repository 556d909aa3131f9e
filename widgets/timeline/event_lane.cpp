#include "widgets/timeline/event_lane.h"

#include "authoring/edit/scene/arrange.h"
#include "authoring/edit/tracks/animations.h"
#include "authoring/edit/tracks/sounds.h"
#include "authoring/files/text.h"
#include "runtime/compiled/compiled_animation.h"
#include "widgets/common/theme.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QPainter>

namespace fliptween {
namespace {

class MoveEvents : public EditGesture {
public:
    MoveEvents(const TimeCanvas &lane, double grabbed)
        : EditGesture(lane.document(), EventLane::tr("Move Event")), m_lane(lane), m_grabbed(grabbed)
    {}

    void drag(const Pointer &pointer) override
    {
        // Not to the sounds' peaks, which move along.
        const double time = m_grabbed + (pointer.at.x() - pointer.start.x()) / m_lane.axis().pixelsPerSecond();
        const double wanted = m_lane.workspace().snaps(pointer.modifiers)
                                  ? m_lane.workspace().transport.nearestFrame(time)
                                  : m_lane.snapTime(time, pointer);
        const double shift = std::clamp(wanted, 0.0, m_lane.workspace().transport.duration()) - m_grabbed;
        document().preview([shift](Project &project, const Selection &selection) {
            edit::shiftMarkers(edit::partOf(project.animations, selection.animation), selection.markers, shift);
        });
    }

private:
    const TimeCanvas &m_lane;
    double m_grabbed;
};

} // namespace

std::unique_ptr<Gesture> moveEventsGesture(const TimeCanvas &lane, double grabbed)
{
    return std::make_unique<MoveEvents>(lane, grabbed);
}

EventLane::EventLane(Workspace &workspace, TimeAxis &axis)
    : TimeCanvas(tr("Events"), workspace, axis), m_nameField(new QLineEdit(this))
{
    m_nameField->setAccessibleName(tr("Event name"));
    m_nameField->hide();
    m_nameField->installEventFilter(this);
    connect(m_nameField, &QLineEdit::returnPressed, this, [this] { finishRenaming(true); });
    workspace.commands.handle(Command::AddEvent, this, [this, &workspace] {
        addEvent(workspace.transport.nearestFrame(workspace.transport.time()));
    });
}

void EventLane::contextMenuEvent(QContextMenuEvent *event)
{
    using enum Command;
    const Commands &commands = workspace().commands;
    pick({event->pos(), event->pos(), {}});
    QMenu menu(this);
    menu.addActions({commands[AddEvent], commands[AddSound], commands[Paste]});
    if (markerAt(event->pos())) {
        menu.addSeparator();
        menu.addActions({commands[Rename], commands[Cut], commands[Copy], commands[Duplicate], commands[Delete]});
    }
    menu.exec(event->globalPos());
}

void EventLane::paintContent(QPainter &painter)
{
    axis().paintGrid(painter, height());
    if (!document().animation())
        return;
    struct Mark {
        double x;
        const std::string *name;
        QColor fill;
    };
    std::vector<Mark> marks;
    for (const Cue &cue : document().compiledAnimation()->cues) {
        if (cue.node != noIndex && cue.time <= workspace().transport.duration())
            marks.push_back({axis().toX(cue.time), &cue.name, theme::canvas});
    }
    for (const Marker &marker : document().animation()->events)
        marks.push_back({axis().toX(marker.time), &marker.name,
                         document().selection().markers.contains(marker.id) ? QColor(Qt::white) : theme::event});
    std::erase_if(marks, [this](const Mark &mark) { return mark.x < -200 || mark.x > width() + 9; });
    std::ranges::stable_sort(marks, {}, &Mark::x);

    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t i = 0; i < marks.size(); ++i) {
        theme::drawDiamond(painter, {marks[i].x, height() / 2.0}, 5, marks[i].fill, theme::event);
        const int room = qRound((i + 1 < marks.size() ? marks[i + 1].x : width()) - marks[i].x) - 18;
        painter.setPen(theme::event);
        if (room > 16) {
            painter.drawText(QRectF(marks[i].x + 10, 0, room, height()), Qt::AlignVCenter,
                             painter.fontMetrics().elidedText(qString(*marks[i].name), Qt::ElideRight, room));
        }
    }
}

const Marker *EventLane::markerAt(QPointF at) const
{
    const Marker *nearest = nullptr;
    if (!document().animation())
        return nearest;
    const auto offset = [&](const Marker &marker) { return at.x() - axis().toX(marker.time); };
    for (const Marker &marker : document().animation()->events) {
        const int reach = 10 + QFontMetrics(theme::smallFont()).horizontalAdvance(qString(marker.name));
        if (offset(marker) >= -7 && offset(marker) <= reach
            && (!nearest || std::abs(offset(marker)) <= std::abs(offset(*nearest))))
            nearest = &marker;
    }
    return nearest;
}

std::string EventLane::eventAt(double x) const
{
    if (!document().animation())
        return {};
    const std::vector<Cue> &cues = document().compiledAnimation()->cues;
    const auto distance = [&](const Cue &cue) { return std::abs(axis().toX(cue.time) - x); };
    const auto nearest = std::ranges::min_element(cues, {}, distance);
    return nearest != cues.end() && distance(*nearest) <= 8 ? nearest->name : std::string();
}

void EventLane::pick(const Pointer &pointer)
{
    const Marker *hit = markerAt(pointer.at);
    const Marker marker = hit ? *hit : Marker{};
    document().select([&](Selection &selection) {
        selection.keys = {};
        if (!pointer.shift() && !pointer.control() && !selection.markers.contains(marker.id))
            selection.markers.clear();
        if (!selection.markers.insert(marker.id).second && pointer.control())
            selection.markers.erase(marker.id);
    });
}

std::unique_ptr<Gesture> EventLane::press(const Pointer &pointer)
{
    pick(pointer);
    const Marker *hit = markerAt(pointer.at);
    return hit ? moveEventsGesture(*this, hit->time) : nullptr;
}

std::unique_ptr<Gesture> EventLane::doublePress(const Pointer &pointer)
{
    if (markerAt(pointer.at))
        renameSelected();
    else
        addEvent(snapTime(axis().toTime(pointer.at.x()), pointer));
    return nullptr;
}

void EventLane::addEvent(double time)
{
    const double inside = std::clamp(time, 0.0, workspace().transport.duration());
    const auto add = [inside](Project &project, Selection &selection) {
        selection.keys = {};
        selection.markers = {edit::addMarker(project, selection.animation, inside, "event")};
    };
    if (document().animation() && document().apply(tr("Add Event"), add))
        renameSelected();
}

bool EventLane::renameSelected()
{
    if (document().selection().markers.empty())
        return false;
    m_renaming = *document().selection().markers.begin();
    const Marker &marker = edit::partOf(document().animation()->events, m_renaming);
    m_nameField->setGeometry(qRound(std::clamp(axis().toX(marker.time) + 8, 0.0, std::max(0.0, width() - 130.0))), 0,
                             130, height());
    m_nameField->setText(qString(marker.name));
    m_nameField->selectAll();
    m_nameField->show();
    m_nameField->setFocus();
    return true;
}

void EventLane::finishRenaming(bool keep)
{
    const MarkerId id = std::exchange(m_renaming, {});
    if (m_nameField->hasFocus())
        setFocus();
    m_nameField->hide();
    if (id && keep) {
        document().apply(tr("Rename Event"), [&](Project &project, const Selection &selection) {
            edit::renameMarker(project, selection.animation, id, m_nameField->text().trimmed().toStdString());
        });
    }
}

bool EventLane::eventFilter(QObject * /*watched*/, QEvent *event)
{
    const bool escapes = event->type() == QEvent::KeyPress && static_cast<QKeyEvent *>(event)->key() == Qt::Key_Escape;
    if (m_renaming && (escapes || event->type() == QEvent::FocusOut))
        finishRenaming(!escapes);
    return escapes;
}

Canvas::Hover EventLane::hover(QPointF at)
{
    if (markerAt(at))
        return {tr("Drag to move the event; double-click to rename it."), Qt::SizeHorCursor};
    return {tr("Double-click to add an event, or drop a sound.  Those in outline belong to a clip's frame or a bounce, "
               "and are set in "
               "the inspector.")};
}

} // namespace fliptween
