#include "widgets/rig/skeleton.h"

#include "authoring/edit/names.h"
#include "authoring/edit/rig/bones.h"
#include "authoring/edit/rig/reaching.h"
#include "authoring/edit/tree.h"
#include "authoring/render/paint.h"
#include "widgets/common/theme.h"
#include "widgets/workspace/workspace.h"

#include <QPainter>

namespace fliptween {

namespace {

/// Pixels of the screen.
constexpr double targetRadius = 8;
constexpr double bendRadius = 8;
/// More bones than this would hide the art, and slow every repaint.
constexpr std::size_t mostBones = 500;

void paintWedge(QPainter &painter, QPointF pivot, QPointF tip)
{
    const QPointF along = tip - pivot;
    const double length = QLineF(pivot, tip).length();
    if (length < 6)
        return;
    const QPointF side = QPointF(-along.y(), along.x()) * std::min(0.12, 4 / length);
    painter.drawPolygon(QPolygonF({pivot, pivot + along * 0.2 + side, tip, pivot + along * 0.2 - side}));
}

} // namespace

Skeleton::Skeleton(Workspace &workspace, const QTransform &view)
    : m_workspace(workspace), m_project(workspace.document.project()), m_view(view)
{}

QPointF Skeleton::place(const Node &node, Vec2 point) const
{
    return m_view.map(toQPoint(m_workspace.transport.pose().node(node.name).world.map(point)));
}

void Skeleton::paintGround(QPainter &painter, int width) const
{
    const double y = m_view.map(QPointF(0, m_project.ground.value_or(0))).y();
    if (!m_project.ground || !isPaintable({0, y}))
        return;
    painter.setPen(QPen(theme::faded(theme::text, m_workspace.isInSetup() ? 0.7 : 0.35), 1));
    painter.drawLine(QLineF(0, y + 0.5, width, y + 0.5));
    painter.setPen(QPen(theme::faded(theme::text, 0.2), 1));
    for (int x = 8; x < width; x += 12)
        painter.drawLine(QLineF(x, y + 1, x - 5, y + 6));
}

void Skeleton::paintBones(QPainter &painter) const
{
    if (m_project.nodes.size() > mostBones)
        return;
    const QPen outline(theme::faded(theme::canvas, 0.8), 1);
    for (const Node &node : m_project.nodes) {
        const Node *parent = findById(m_project.nodes, node.parent);
        const std::size_t children = edit::childrenOf(m_project, node.id).size();
        const QPointF pivot = place(node);
        const QPointF tip = place(node, edit::farEnd(m_project, node));
        if (!node.hasArt() || !isPaintable(pivot) || !isPaintable(tip))
            continue;
        const QColor color = m_workspace.document.selection().hasNode(node.id) ? theme::accent
                             : node.swing                                      ? theme::event
                             : edit::limbOf(m_project, node.id)                ? theme::colorOf(Property::ReachWeight)
                                                                               : theme::text;
        const bool isLinked = parent && parent->hasArt();
        if (isLinked && isPaintable(place(*parent)) && edit::childrenOf(m_project, parent->id).size() > 1) {
            painter.setPen(QPen(theme::faded(color, 0.8), 1.2, Qt::DotLine));
            painter.drawLine(place(*parent), pivot);
        }
        painter.setPen(outline);
        painter.setBrush(theme::faded(color, 0.75));
        if (children == 1 || (isLinked && children == 0))
            paintWedge(painter, pivot, tip);
        // A part that hangs on nothing yet has a hollow pivot.
        painter.setPen(isLinked || children > 0 ? outline : QPen(color, 1.5));
        painter.setBrush(isLinked || children > 0 ? color : theme::faded(theme::canvas, 0.6));
        painter.drawEllipse(pivot, 3, 3);
    }
}

std::vector<const Node *> Skeleton::shownTargets() const
{
    std::set<NodeId> targets;
    for (const Node &node : m_project.nodes) {
        if (node.reach)
            targets.insert(node.reach->target);
    }
    std::vector<const Node *> shown;
    for (const NodeId id : targets) {
        const Node &node = edit::partOf(m_project.nodes, id);
        if ((!targets.contains(node.parent) || m_workspace.document.selection().hasNode(id))
            && isPaintable(place(node)))
            shown.push_back(&node);
    }
    return shown;
}

void Skeleton::paintTargets(QPainter &painter) const
{
    const QColor color = theme::colorOf(Property::ReachWeight);
    for (const Node *target : shownTargets()) {
        const bool isSelected = m_workspace.document.selection().hasNode(target->id);
        painter.setBrush(isSelected ? theme::faded(color, 0.35) : QColor(Qt::transparent));
        for (const QPen &pen : {QPen(theme::faded(theme::canvas, 0.7), 4), QPen(color, 2)}) {
            painter.setPen(pen);
            painter.drawEllipse(place(*target), targetRadius, targetRadius);
        }
    }
    if (const std::optional<QPointF> button = bendButton()) {
        painter.setPen(QPen(color, 1));
        painter.setBrush(theme::faded(theme::canvas, 0.85));
        painter.drawEllipse(*button, bendRadius, bendRadius);
        painter.setPen(Qt::NoPen);
        painter.setBrush(color);
        for (const double way : {-1, 1})
            painter.drawPolygon(
                QPolygonF({QPointF(way, -3.5), QPointF(way * 6, 0), QPointF(way, 3.5)}).translated(*button));
    }
}

NodeId Skeleton::targetAt(QPointF at) const
{
    NodeId nearest;
    double least = targetRadius + 3;
    for (const Node *target : shownTargets()) {
        // Where two feet stand together, the selected one is meant.
        const double distance =
            QLineF(place(*target), at).length() - (m_workspace.document.selection().hasNode(target->id) ? 2 : 0);
        if (distance < least && !edit::isLocked(m_project, target->id)) {
            least = distance;
            nearest = target->id;
        }
    }
    return nearest;
}

std::optional<QPointF> Skeleton::bendButton() const
{
    const Node *limb = edit::limbOf(m_project, m_workspace.document.selection().node);
    if (!limb || limb->reach->bones != 2)
        return std::nullopt;
    // Beside the joint, on its outer side, to leave the joint itself free for its pivot.
    const QPointF joint = place(*limb);
    const QLineF span(place(edit::partOf(m_project.nodes, limb->parent)), place(*limb, limb->reach->tip));
    if (!isPaintable(joint) || !isPaintable(span.p1()) || !isPaintable(span.p2()) || span.length() < 1)
        return std::nullopt;
    const QPointF across = QPointF(span.dy(), -span.dx()) / span.length();
    return joint + across * (QPointF::dotProduct(joint - span.p1(), across) < -1e-3 ? -22 : 22);
}

bool Skeleton::isOnBendButton(QPointF at) const
{
    const std::optional<QPointF> button = bendButton();
    return button && QLineF(*button, at).length() <= bendRadius + 1;
}

bool Skeleton::isOnGround(QPointF at) const
{
    return m_project.ground && std::abs(m_view.map(QPointF(0, *m_project.ground)).y() - at.y()) <= 4;
}

} // namespace fliptween
