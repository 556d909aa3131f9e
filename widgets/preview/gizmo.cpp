#include "widgets/preview/gizmo.h"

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
QRectF artOf(const CompiledNode &node, const PosedInstance &placed)
{
    const auto around = [](Vec2 pivot, Vec2 size) { return QRectF(-toQPoint(pivot), QSizeF(size.x, size.y)); };
    if (placed.frame)
        return around(placed.frame->pivot, placed.frame->size);
    if (node.shape)
        return around(node.shape->pivot, node.shape->size);
    return {};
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
    QRectF art = artOf(scene.nodes()[scene.indexOf(node->id)], placedOf(node->id));
    if (art.isEmpty()) {
        for (const NodeId member : edit::subtreeOf(scene.project(), node->id)) {
            const QTransform toNode = toQTransform(placedOf(member).pose.world) * world.inverted();
            art |= toNode.mapRect(artOf(scene.nodes()[scene.indexOf(member)], placedOf(member)));
        }
    }
    if (art.isEmpty())
        art = QRectF(QPointF(-16, -16) / view.m11(), QPointF(16, 16) / view.m11());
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
    return isNear(rotationHandle(), at);
}

bool Gizmo::isOnCorner(QPointF at) const
{
    return std::ranges::any_of(corners, [at](QPointF corner) { return isNear(corner, at); });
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
    painter.drawPolygon(corners);
    painter.drawLine((corners[0] + corners[1]) / 2, rotationHandle());
    painter.setPen(theme::selected);
    painter.setBrush(Qt::white);
    painter.drawEllipse(rotationHandle(), 4.5, 4.5);
    for (const QPointF corner : corners)
        painter.drawRect(QRectF(corner - QPointF(4, 4), QSizeF(8, 8)));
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
