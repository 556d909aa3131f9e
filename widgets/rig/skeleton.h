#pragma once

#include "runtime/model/project.h"

#include <QTransform>

#include <optional>

class QPainter;

namespace fliptween {

class Workspace;

/// The bones, the targets and the ground line of the pose at the playhead, in the canvas's pixels.
class Skeleton {
public:
    /// `view` maps the scene to the canvas.
    Skeleton(Workspace &workspace, const QTransform &view);

    void paintGround(QPainter &painter, int width) const;
    void paintBones(QPainter &painter) const;
    /// With the button on the selected limb's joint.
    void paintTargets(QPainter &painter) const;

    NodeId targetAt(QPointF at) const;
    /// The middle of the button that flips the selected limb's bend. Nothing if no limb of two bones is selected.
    std::optional<QPointF> bendButton() const;
    bool isOnBendButton(QPointF at) const;
    bool isOnGround(QPointF at) const;

private:
    /// From a node's own coordinates.
    QPointF place(const Node &node, Vec2 point = {}) const;
    /// All but those that turn a foot with its leg's target, unless they are selected.
    std::vector<const Node *> shownTargets() const;

    Workspace &m_workspace;
    const Project &m_project;
    QTransform m_view;
};

} // namespace fliptween
