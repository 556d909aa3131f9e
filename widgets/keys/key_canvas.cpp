#include "widgets/keys/key_canvas.h"

#include "authoring/edit/rounding.h"
#include "authoring/edit/tracks/key_transform.h"
#include "authoring/edit/tracks/tracks.h"
#include "widgets/common/key_names.h"
#include "widgets/common/theme.h"
#include "widgets/keys/key_gestures.h"

#include <QContextMenuEvent>
#include <QMenu>
#include <QPainter>

namespace fliptween {
namespace {

constexpr double keyReach = 8;
/// Pixels between the selected keys and the box around them.
constexpr double boxGap = 14;
constexpr std::array edges{Qt::LeftEdge, Qt::RightEdge, Qt::TopEdge, Qt::BottomEdge};

} // namespace

KeyCanvas::KeyCanvas(const QString &name, Workspace &workspace, TimeAxis &axis) : TimeCanvas(name, workspace, axis)
{
    using enum Command;
    setMinimumHeight(60);
    for (const Command command : {TypeValue, NudgeLeft, NudgeRight, NudgeUp, NudgeDown})
        addAction(workspace.commands[command]);
}

std::optional<KeySpot> KeyCanvas::keyAt(QPointF at) const
{
    std::optional<KeySpot> best;
    double nearest = keyReach;
    for (const KeySpot &spot : keySpots({at.x() - keyReach, at.x() + keyReach})) {
        // Where keys overlap, the top one is picked.
        if (const double distance = QLineF(spot.at, at).length(); distance <= std::min(keyReach, nearest + 1)) {
            best = spot;
            nearest = distance;
        }
    }
    return best;
}

std::optional<QRectF> KeyCanvas::selectionBox() const
{
    QPolygonF points;
    if (document().selection().keys.size() < 2)
        return std::nullopt;
    for (const KeySpot &spot : keySpots({.tracks = document().selection().keys.tracks()})) {
        if (document().selection().keys.contains(spot.key, spot.track))
            points << spot.at;
    }
    return points.size() > 1 ? std::optional(points.boundingRect()) : std::nullopt;
}

std::optional<QPointF> KeyCanvas::grip(const QRectF &box, Qt::Edge edge) const
{
    if (edge == Qt::LeftEdge || edge == Qt::RightEdge) {
        const double x = edge == Qt::LeftEdge ? box.left() - boxGap : box.right() + boxGap;
        return box.width() > 1 ? std::optional(QPointF(x, box.center().y())) : std::nullopt;
    }
    const double y = edge == Qt::TopEdge ? box.top() - boxGap : box.bottom() + boxGap;
    return box.height() > 1 && valueMap(document().selection().track) ? std::optional(QPointF(box.center().x(), y))
                                                                      : std::nullopt;
}

std::optional<Qt::Edge> KeyCanvas::gripAt(QPointF at) const
{
    const auto box = selectionBox();
    for (const Qt::Edge edge : edges) {
        if (const auto point = box ? grip(*box, edge) : std::nullopt; point && QLineF(*point, at).length() <= 6)
            return edge;
    }
    return std::nullopt;
}

std::unique_ptr<Gesture> KeyCanvas::press(const Pointer &pointer)
{
    if (const auto edge = gripAt(pointer.at))
        return scaleKeysGesture(*this, *edge);
    if (const auto spot = keyAt(pointer.at))
        return moveKeysGesture(*this, *spot, pointer);
    return boxSelectGesture(*this, [this](QPointF at) { clickEmpty(at); });
}

std::unique_ptr<Gesture> KeyCanvas::addKey(TrackId id, const Pointer &pointer, std::optional<double> shown)
{
    const double time =
        std::max(0.0, snapTime(axis().toTime(pointer.at.x()), pointer, {0, workspace().transport.duration()}));
    const Ease ease = workspace().lastEase;
    const Document::Edit add = [=](Project &project, Selection &selection) {
        KeyedCurve &curve = edit::keysOf(project, id);
        const Track &track = edit::trackOf(project, id);
        const double at = track.toCurveTime(time);
        const KeyId key =
            shown ? edit::setKey(project, curve, at, edit::snapToDecimal(edit::curveValue(track, *shown)), ease)
                  : edit::insertKey(project, curve, at, ease);
        selection.pickKeys(project, {key, id});
    };
    return document().preview(add) ? addKeyGesture(*this, add) : nullptr;
}

Canvas::Hover KeyCanvas::hover(QPointF at)
{
    if (const auto edge = gripAt(at)) {
        const bool isTime = edge == Qt::LeftEdge || edge == Qt::RightEdge;
        return {tr("Drag to scale the selected keys.  Keys > Scale About chooses the fixed point."),
                isTime ? Qt::SizeHorCursor : Qt::SizeVerCursor};
    }
    if (keyAt(at))
        return {withKeyNames(tr("Drag a key to move it.  Shift locks an axis, Ctrl toggles snapping, Esc cancels.")),
                Qt::PointingHandCursor};
    return {tr("Double-click to add a key; drag to select.  The wheel zooms, and the middle button pans.")};
}

void KeyCanvas::contextMenuEvent(QContextMenuEvent *event)
{
    using enum Command;
    if (const auto spot = keyAt(event->pos()); spot && !document().selection().keys.contains(spot->key, spot->track))
        document().select([&](Selection &selection) { selection.pickKeys(document().project(), keysAt(*spot)); });
    QMenu menu(this);
    for (const auto &group :
         std::vector<std::vector<Command>>{{AddKey, TypeValue},
                                           {Cut, Copy, Paste, PasteMirrored, PasteOpposite, Duplicate, Delete},
                                           {AutomaticHandles, AlignedHandles, FreeHandles},
                                           {ReverseKeys, FlipKeys, CopyCss},
                                           {ConvertToKeys, CloseSeam}}) {
        menu.addSeparator();
        for (const Command command : group)
            menu.addAction(workspace().commands[command]);
    }
    menu.exec(event->globalPos());
}

void KeyCanvas::paintSelectionBox(QPainter &painter) const
{
    const auto box = selectionBox();
    if (!box)
        return;
    painter.setBrush(Qt::NoBrush);
    painter.setPen(theme::faded(theme::accent, 0.35));
    painter.drawRect(
        box->adjusted(-boxGap, -boxGap, boxGap, boxGap).intersected(QRectF(rect()).adjusted(-2, -2, 2, 2)));
    for (const Qt::Edge edge : edges) {
        if (const auto point = grip(*box, edge); point && QRectF(rect()).contains(*point))
            painter.fillRect(QRectF(*point - QPointF(3, 3), QSizeF(6, 6)), theme::accent);
    }
}

QString KeyCanvas::emptyAdvice() const
{
    if (workspace().isInSetup())
        return {}; // The veil has its own words there.
    if (document().project().nodes.empty())
        return tr("Drop a sprite sheet on the window, or add a shape to the scene.");
    if (!document().node())
        return tr("Select a node to animate.");
    if (std::ranges::count(document().project().nodes, document().selection().node, &Node::parent) > 0)
        return tr("Press + Track or + Recipe to animate this node. Its children's tracks show with All, and in the "
                  "dope sheet.");
    return tr("Press + Track to animate a property, or + Recipe for a ready-made motion.");
}

} // namespace fliptween
