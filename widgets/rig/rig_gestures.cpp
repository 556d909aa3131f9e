#include "widgets/rig/rig_gestures.h"

#include "authoring/edit/names.h"
#include "authoring/edit/rig/linking.h"
#include "authoring/edit/rig/pivots.h"
#include "authoring/edit/tree.h"
#include "authoring/files/text.h"
#include "authoring/render/paint.h"
#include "widgets/common/theme.h"
#include "widgets/workspace/workspace.h"

#include <QPainter>

namespace fliptween {

namespace {

double snappedPixels(double pixels, bool snaps)
{
    return snaps ? std::round(pixels) : std::round(pixels * 100) / 100;
}

class MovePivot : public EditGesture {
public:
    MovePivot(Workspace &workspace, const QTransform &fromNode)
        : EditGesture(workspace.document, Canvas::tr("Move Pivot")), m_workspace(workspace),
          m_toNode(fromNode.inverted())
    {}

    void drag(const Pointer &pointer) override
    {
        const QPointF by = m_toNode.map(pointer.lockedTravel()) - m_toNode.map(QPointF());
        const bool snaps = m_workspace.snaps(pointer.modifiers);
        document().preview([&](Project &project, const Selection &selection) {
            edit::movePivot(project, selection.node, {snappedPixels(by.x(), snaps), snappedPixels(by.y(), snaps)});
        });
    }

private:
    Workspace &m_workspace;
    QTransform m_toNode;
};

class LinkParts : public EditGesture {
public:
    LinkParts(Workspace &workspace, const QTransform &view, PartFinder partAt)
        : EditGesture(workspace.document, Canvas::tr("Link")), m_workspace(workspace), m_view(view),
          m_partAt(std::move(partAt)),
          m_children(edit::outermostOf(document().project(), document().selection().nodes())),
          m_carried(edit::subtreesOf(document().project(), m_children))
    {}

    void drag(const Pointer &pointer) override
    {
        m_line = {pointer.start, pointer.at};
        const NodeId parent = m_partAt(pointer.at, m_carried);
        const auto link = [&](Project &project, const Selection &) {
            for (const NodeId child : parent ? m_children : std::vector<NodeId>())
                edit::linkPart(project, document().images(), child, parent, toVec2(m_view.inverted().map(pointer.at)));
        };
        if (!document().preview(link))
            document().preview([](Project &, Selection &) {});
        else if (parent)
            m_label = Canvas::tr("%1 hangs on %2")
                          .arg(qString(document().node()->name),
                               qString(edit::partOf(document().project().nodes, parent).name));
        if (!parent || document().node()->parent != parent)
            m_label.clear();
        const NodeId under = parent ? parent : m_partAt(pointer.at, {m_children.begin(), m_children.end()});
        QString hint = m_label.isEmpty() ? Canvas::tr("Let go on the part that it hangs on.  Esc cancels.") : m_label;
        if (under && !parent) {
            hint = Canvas::tr("“%1” hangs on this part, so it cannot be its parent too.")
                       .arg(qString(edit::partOf(document().project().nodes, under).name));
        }
        Q_EMIT m_workspace.hint(hint);
    }

    void paint(QPainter &painter) const override
    {
        if (m_line.isNull())
            return;
        for (const QPen &pen : {QPen(theme::faded(theme::canvas, 0.7), 4),
                                QPen(theme::setup, 2, m_label.isEmpty() ? Qt::DashLine : Qt::SolidLine)}) {
            painter.setPen(pen);
            painter.drawLine(m_line);
        }
        if (m_label.isEmpty())
            return;
        const QRectF chip(m_line.p2() + QPointF(14, -26),
                          QSizeF(painter.fontMetrics().horizontalAdvance(m_label) + 16, 20));
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme::setup);
        painter.drawEllipse(m_line.p2(), 4, 4);
        painter.drawRoundedRect(chip, 10, 10);
        painter.setPen(theme::canvas);
        painter.drawText(chip, Qt::AlignCenter, m_label);
    }

private:
    Workspace &m_workspace;
    QTransform m_view;
    PartFinder m_partAt;
    std::vector<NodeId> m_children;
    /// Those and all below them, none of which can be their parent.
    std::set<NodeId> m_carried;
    QLineF m_line;
    /// Empty while the pointer is on no part that they can hang on.
    QString m_label;
};

class MoveGround : public EditGesture {
public:
    MoveGround(Workspace &workspace, const QTransform &view)
        : EditGesture(workspace.document, Canvas::tr("Move Ground Line")), m_workspace(workspace), m_zoom(view.m22())
    {}

    void drag(const Pointer &pointer) override
    {
        document().preview([&](Project &project, const Selection &) {
            const double y = project.ground.value_or(0) + (pointer.at.y() - pointer.start.y()) / m_zoom;
            project.ground = snappedPixels(y, m_workspace.snaps(pointer.modifiers)) + 0.0;
        });
    }

private:
    Workspace &m_workspace;
    double m_zoom;
};

class PressCommand : public Gesture {
public:
    explicit PressCommand(QAction *action) : m_action(action) {}

    void drag(const Pointer & /*pointer*/) override {}
    void click(const Pointer & /*pointer*/) override { m_action->trigger(); }

private:
    QAction *m_action;
};

} // namespace

std::unique_ptr<Gesture> movePivotGesture(Workspace &workspace, const QTransform &fromNode)
{
    return std::make_unique<MovePivot>(workspace, fromNode);
}

std::unique_ptr<Gesture> linkGesture(Workspace &workspace, const QTransform &view, PartFinder partAt)
{
    return std::make_unique<LinkParts>(workspace, view, std::move(partAt));
}

std::unique_ptr<Gesture> moveGroundGesture(Workspace &workspace, const QTransform &view)
{
    return std::make_unique<MoveGround>(workspace, view);
}

std::unique_ptr<Gesture> flipBendGesture(Workspace &workspace)
{
    return std::make_unique<PressCommand>(workspace.commands[Command::FlipBend]);
}

} // namespace fliptween
