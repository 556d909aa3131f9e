#pragma once

#include "runtime/model/value_types.h"
#include "widgets/common/canvas.h"

#include <QTransform>

#include <fliptween/draw_list.h>
#include <set>

namespace fliptween {

class Workspace;

/// Decides which nodes a press on the stage selects and drags. Locked nodes are not there for it.
/// It lasts as long as its draw list stays the same.
class StagePicker {
public:
    /// `view` maps the scene to the canvas.
    StagePicker(Workspace &workspace, const DrawList &list, const QTransform &view)
        : m_workspace(workspace), m_list(list), m_view(view)
    {}

    /// Inside the box of a selected node, a drag moves the selection, whatever lies over it. A click still picks that.
    /// Where there is no node, a drag selects by a box.
    std::unique_ptr<Gesture> press(const Pointer &pointer) const;
    /// Selects a node as a press on it does, and drags the selection.
    std::unique_ptr<Gesture> pressOn(NodeId node, const Pointer &pointer) const;
    /// Whether the topmost part there hangs on no other yet.
    bool isOnLoosePart(QPointF at) const { return isLoose(topmostAt(at)); }
    /// Selects the part that a link from there would start at. A selected one that is still loose counts even behind
    /// others. Returns false if there is none.
    bool pickLinkStart(const Pointer &pointer) const;
    /// The node with a visible pixel there, unless that is one of `ignored`.
    NodeId topmostAt(QPointF at, const std::set<NodeId> &ignored = {}) const;
    /// Whether a drag from there would move a node.
    bool grabs(QPointF at) const { return selectedAt(at) || topmostAt(at); }
    void pickUnlessSelected(QPointF at) const;

private:
    /// The target that a hand or foot follows now, if any.
    NodeId targetMoving(NodeId node) const;
    /// The selected node whose box holds the point.
    NodeId selectedAt(QPointF at) const;
    /// Whether a selected node has a visible pixel there, whatever lies over it.
    bool coversSelected(QPointF at) const;
    NodeId clickedAt(QPointF at) const;
    bool isLoose(NodeId id) const;
    NodeId unlockedNodeOf(const DrawItem &item) const;

    Workspace &m_workspace;
    const DrawList &m_list;
    QTransform m_view;
};

} // namespace fliptween
