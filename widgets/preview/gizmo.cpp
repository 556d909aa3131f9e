#include "widgets/preview/gizmo.h"

#include "authoring/edit/rig/bones.h"
#include "authoring/edit/rig/reaching.h"
#include "authoring/edit/scene/nodes.h"
#include "authoring/render/paint.h"
#include "runtime/editing/compiled_project.h"
#include "widgets/common/theme.h"
#include "widgets/workspace/workspace.h"

#include <QPainter>
#include <QPainterPath>

namespace fliptween {
namespace {

constexpr double handleReach = 7;

bool isNear(QPointF a, QPointF b)
{
    return QLineF(a, b).length() <= handleReach;
}

/// In the node's own space. Empty if it draws nothing itself.
QRectF artOf(const CompiledProject &scene, NodeId id, const PosedInstance &placed)
{
    const CompiledNode &node = scene.nodes()[scene.indexOf(id)];
    // A part's untrimmed frame is the whole character's canvas.
    if (const CompiledFrame *frame = placed.frame; frame && scene.project().sheets[frame->sheet].isOfParts())
        return edit::drawnBounds(scene.project().sheets[frame->sheet].frames[frame->indexInSheet])
            .translated(-toQPoint(frame->pivot));
    const auto around = [](Vec2 pivot, Vec2 size) { return QRectF(-toQPoint(pivot), QSizeF(size.x, size.y)); };
    if (placed.frame)
        return around(placed.frame->pivot, placed.frame->size);
    if (node.shape)
        return around(node.shape->pivot, node.shape->size);
    return {};
}

/// Off the middle of its side, which the handle for turning has, and away from the far end.
QPointF skewHandleOf(const QRectF &art, const QTransform &fromNode, std::optional<QPointF> farEnd)
{
    const double y = -art.top() >= art.bottom() ? art.top() : art.bottom();
    const QLineF side = fromNode.map(QLineF(art.left(), y, art.right(), y));
    const bool isCrowded = farEnd && QLineF(*farEnd, side.pointAt(0.75)).length() < 2 * handleReach;
    return side.length() >= 8 * handleReach ? side.pointAt(isCrowded ? 0.25 : 0.75)
                                            : side.pointAt(1 + 2.5 * handleReach / std::max(side.length(), 1.0));
}

} // namespace

std::optional<Gizmo> Gizmo::of(Workspace &workspace, const QTransform &view, NodeId id)
{
    const Node *node = findById(workspace.document.project().nodes, id);
    if (!node)
        return std::nullopt;
    const Pose &pose = workspace.transport.pose();
    const CompiledProject &scene = workspace.document.compiled();
    const auto placedOf = [&](NodeId any) -> auto & {
        return instancesOf(pose)[scene.nodes()[scene.indexOf(any)].firstInstance];
    };
    const QTransform world = toQTransform(placedOf(node->id).pose.world);

    Gizmo gizmo;
    gizmo.fromNode = world * view;
    gizmo.fromParent = node->parent ? toQTransform(placedOf(node->parent).pose.world) * view : view;
    QRectF art = artOf(scene, node->id, placedOf(node->id));
    if (art.isEmpty()) {
        for (const NodeId member : edit::subtreeOf(scene.project(), node->id)) {
            const QTransform toNode = toQTransform(placedOf(member).pose.world) * world.inverted();
            art |= toNode.mapRect(artOf(scene, member, placedOf(member)));
        }
    }
    gizmo.isTarget = art.isEmpty() && edit::isTarget(scene.project(), id);
    gizmo.turns = !edit::isTurnedByReach(scene.project(), pose, id);

    if (node->parent && node->hasArt() && gizmo.turns) {
        const QPointF end = gizmo.fromNode.map(toQPoint(edit::farEnd(scene.project(), *node)));
        if (isPaintable(end) && QLineF(gizmo.pivot(), end).length() > 2.5 * handleReach)
            gizmo.farEnd = end;
    }
    if (art.isEmpty())
        art = QRectF(QPointF(-16, -16) / view.m11(), QPointF(16, 16) / view.m11());
    else
        gizmo.skewHandle = skewHandleOf(art, gizmo.fromNode, gizmo.farEnd);
    gizmo.corners = gizmo.fromNode.map(QPolygonF({art.topLeft(), art.topRight(), art.bottomRight(), art.bottomLeft()}));

    if (!std::ranges::all_of(gizmo.corners, isPaintable) || !isPaintable(gizmo.pivot()))
        return std::nullopt;

    const CompiledNode &compiled = scene.nodes()[scene.indexOf(node->id)];
    if (compiled.path && workspace.commands.isOn(Command::Trail)) {
        const NodePose &local = placedOf(node->id).pose;
        const double progress = placedOf(node->id).progress;
        const Vec2 origin = Vec2{local.x, local.y} - compiled.path->at(progress).position;
        gizmo.fromPath = QTransform::fromTranslate(origin.x, origin.y) * gizmo.fromParent;
        const auto isShown = [&](const edit::PathPoint &point) {
            return isPaintable(gizmo.fromPath.map(toQPoint(point.position)));
        };
        if (std::ranges::all_of(edit::pathPoints(compiled.path->outline()), isShown))
            gizmo.path = compiled.path->outline();
    }
    return gizmo;
}

QPointF Gizmo::rotationHandle() const
{
    const QPointF top = (corners[0] + corners[1]) / 2;
    const QLineF up((corners[2] + corners[3]) / 2, top);
    return top + (up.length() > 0.01 ? QPointF(up.dx(), up.dy()) / up.length() : QPointF(0, -1)) * 24;
}

bool Gizmo::isOnRotationHandle(QPointF at) const
{
    return turns && (isNear(rotationHandle(), at) || (farEnd && isNear(*farEnd, at)));
}

bool Gizmo::isOnSkewHandle(QPointF at) const
{
    return skewHandle && isNear(*skewHandle, at);
}

bool Gizmo::isOnPivot(QPointF at) const
{
    return !isTarget && isNear(pivot(), at);
}

bool Gizmo::isOnCorner(QPointF at) const
{
    return !isTarget && std::ranges::any_of(corners, [at](QPointF corner) { return isNear(corner, at); });
}

std::optional<edit::PathPoint> Gizmo::pathPointAt(QPointF at) const
{
    for (const edit::PathPoint &point : edit::pathPoints(path.value_or(PathOutline{}))) {
        if (isNear(fromPath.map(toQPoint(point.position)), at))
            return point;
    }
    return std::nullopt;
}

void Gizmo::paint(QPainter &painter) const
{
    painter.setPen(theme::accent);
    painter.setBrush(Qt::NoBrush);
    if (!isTarget)
        painter.drawPolygon(corners);
    if (turns)
        painter.drawLine(isTarget ? pivot() : (corners[0] + corners[1]) / 2, rotationHandle());
    if (farEnd)
        painter.drawLine(pivot(), *farEnd);

    painter.setPen(theme::selected);
    painter.setBrush(Qt::white);
    for (const QPointF corner : isTarget ? QPolygonF() : corners)
        painter.drawRect(QRectF(corner - QPointF(4, 4), QSizeF(8, 8)));
    if (turns)
        painter.drawEllipse(rotationHandle(), 4.5, 4.5);
    if (farEnd)
        painter.drawEllipse(*farEnd, 5.5, 5.5);
    painter.setBrush(theme::colorOf(Property::Skew));
    if (skewHandle)
        painter.drawPolygon(QPolygonF({QPointF(-2, -3.5), QPointF(7, -3.5), QPointF(2, 3.5), QPointF(-7, 3.5)})
                                .translated(*skewHandle));
}

void Gizmo::paintPivot(QPainter &painter, bool moves) const
{
    if (isTarget)
        return;
    if (moves) {
        painter.setPen(QPen(theme::setup, 1.5));
        painter.setBrush(theme::faded(theme::canvas, 0.6));
        painter.drawEllipse(pivot(), handleReach, handleReach);
    }
    painter.setPen(QPen(theme::colorOf(Property::Stretch), 2));
    painter.drawLine(pivot() - QPointF(7, 0), pivot() + QPointF(7, 0));
    painter.drawLine(pivot() - QPointF(0, 7), pivot() + QPointF(0, 7));
}

void Gizmo::paintOutline(QPainter &painter, const QColor &color) const
{
    painter.setPen(QPen(color, 1, Qt::DashLine));
    painter.setBrush(Qt::NoBrush);
    painter.drawPolygon(corners);
}

void Gizmo::paintPath(QPainter &painter) const
{
    if (!path)
        return;
    const QColor color = theme::colorOf(Property::Progress);
    const auto at = [this](double x, double y) { return fromPath.map(QPointF(x, y)); };
    QPainterPath line;
    painter.setPen(theme::faded(color, 0.6));
    for (const auto &[x, y, isLine] : path->segments) {
        line.moveTo(at(x.p0, y.p0));
        line.cubicTo(at(x.p1, y.p1), at(x.p2, y.p2), at(x.p3, y.p3));
        if (!isLine) {
            painter.drawLine(at(x.p0, y.p0), at(x.p1, y.p1));
            painter.drawLine(at(x.p3, y.p3), at(x.p2, y.p2));
        }
    }
    painter.strokePath(line, QPen(color, 1.5));
    for (const edit::PathPoint &point : edit::pathPoints(*path)) {
        painter.setPen(point.isEnd() ? theme::canvas : color);
        painter.setBrush(point.isEnd() ? color : theme::canvas);
        painter.drawEllipse(at(point.position.x, point.position.y), point.isEnd() ? 5 : 3.5, point.isEnd() ? 5 : 3.5);
    }
}

} // namespace fliptween
