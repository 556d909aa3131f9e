#include "authoring/edit/rig/bones.h"

#include <cmath>

namespace fliptween::edit {

QRectF drawnBounds(const Frame &frame)
{
    return QRect(frame.offset.x, frame.offset.y, frame.uprightSize().x, frame.uprightSize().y);
}

Vec2 middleOfArt(const Frame &frame)
{
    const QPointF middle = drawnBounds(frame).center();
    return {std::floor(middle.x()), std::floor(middle.y())};
}

QRectF artBounds(const Project &project, const Node &node)
{
    if (const Frame *frame = node.rest.frame ? project.frame(node.rest.frame) : nullptr)
        return drawnBounds(*frame).translated(-frame->pivotOrCentre().x, -frame->pivotOrCentre().y);
    if (!node.shape)
        return {};
    const Vec2 pivot = node.shape->pivot.value_or(node.shape->size * 0.5);
    return {-pivot.x, -pivot.y, node.shape->size.x, node.shape->size.y};
}

std::vector<const Node *> childrenOf(const Project &project, NodeId node)
{
    std::vector<const Node *> children;
    for (const Node &any : project.nodes) {
        if (any.parent == node)
            children.push_back(&any);
    }
    return children;
}

Vec2 farEnd(const Project &project, const Node &node)
{
    if (node.reach || node.swing)
        return node.reach ? node.reach->tip : node.swing->tip;
    const QRectF art = artBounds(project, node);
    const double size = std::max(art.width(), art.height());
    if (const auto children = childrenOf(project, node.id); children.size() == 1 && children.front()->ride.empty()) {
        const Vec2 joint{children.front()->rest[Property::X], children.front()->rest[Property::Y]};
        if (std::hypot(joint.x, joint.y) > size / 3)
            return joint;
    }
    if (art.isEmpty())
        return {};

    // From the pivot through the middle of the art to its edge. A part that is pivoted there points down or right.
    QPointF way = art.center();
    if (std::hypot(way.x(), way.y()) < size / 8)
        way = art.width() > art.height() ? QPointF(1, 0) : QPointF(0, 1);
    const auto stepsTo = [](double step, double low, double high) {
        return step == 0 ? HUGE_VAL : (step > 0 ? high : low) / step;
    };
    const QPointF end =
        way * std::min(stepsTo(way.x(), art.left(), art.right()), stepsTo(way.y(), art.top(), art.bottom()));
    return {std::round(end.x() * 2) / 2 + 0.0, std::round(end.y() * 2) / 2 + 0.0};
}

} // namespace fliptween::edit
