#pragma once

#include "runtime/model/value_types.h"

#include "runtime/model/project.h"

#include <fliptween/draw_list.h>

#include <QLineF>
#include <QPolygonF>

#include <optional>
#include <set>

class QPainter;

namespace fliptween {

class Workspace;

/// The items of a draw list that belong to a node and its descendants.
std::set<std::string_view> familyNames(const Project &project, NodeId node);

/// What the stage shows besides the pose: onion skins, the pinned ghost and the motion trail.
/// All paint in the scene's coordinates.
class StageAids {
public:
    explicit StageAids(Workspace &workspace) : m_workspace(workspace) {}

    /// Call this after any change of the document.
    void invalidate();
    /// Pins the selected animation as it is now, to show as a ghost, or unpins it.
    void pin(bool pinned);

    void paintOnionSkins(QPainter &painter);
    void paintPinned(QPainter &painter);
    /// Where the selected node is at each frame.
    const QPolygonF &trail();
    /// In its place, for a node whose copies vary: the ways that they go, in straight pieces.
    const std::vector<QLineF> &copyTrails();

private:
    struct Pinned {
        Project project;
        Pose pose;
        std::string animation;
    };

    Pose &scratch();
    /// The selected node and its children alone, if one is selected: scenery would cover everything.
    void paintGhost(QPainter &painter, const Project &project, const Pose &pose, double opacity, Color tint);

    Workspace &m_workspace;
    std::optional<Pose> m_scratch;
    std::optional<QPolygonF> m_trail;
    std::optional<std::vector<QLineF>> m_copyTrails;
    std::optional<Pinned> m_pinned;
    DrawList m_list;
};

} // namespace fliptween
