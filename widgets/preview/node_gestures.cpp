#include "authoring/render/paint.h"
#include "runtime/motion/basics.h"
#include "widgets/common/controls.h"
#include "widgets/preview/gizmo.h"
#include "widgets/workspace/workspace.h"

namespace fliptween {
namespace {

double roundTo(double value, double step)
{
    return std::round(value / step) * step;
}

/// A drag that changes what the node shows at the playhead, with or without auto-key.
class PoseGesture : public EditGesture {
public:
    PoseGesture(Workspace &workspace, const QString &label, Gizmo gizmo)
        : EditGesture(workspace.document, label), m_workspace(workspace), m_gizmo(std::move(gizmo))
    {
        if (workspace.keying() == edit::Keying::Auto)
            workspace.transport.setPlaying(false); // A key needs a time that holds still.
        m_moment = workspace.moment();
        m_from = edit::valuesAt(document().compiled(), m_moment);
    }

protected:
    void show(const std::vector<std::pair<Property, double>> &values, const QString &readout)
    {
        document().preview([&](Project &project, Selection &selection) {
            edit::KeySet keys;
            for (const auto &[property, value] : values)
                keys = keys.with(edit::setShownValue(project, m_moment, property, m_from[property], value,
                                                     m_workspace.keying(), m_workspace.lastEase));
            if (!keys.empty())
                selection.pickKeys(project, keys);
        });
        Q_EMIT m_workspace.hint(readout);
    }

    /// The drag in the parent's space.
    Vec2 travelOf(const Pointer &pointer) const
    {
        const QTransform toParent = m_gizmo.fromParent.inverted();
        return toVec2(toParent.map(pointer.lockedTravel()) - toParent.map(QPointF()));
    }

    double moved(double from, double by, const Pointer &pointer) const
    {
        return std::abs(by) < 1e-9 ? from : roundTo(from + by, m_workspace.snaps(pointer.modifiers) ? 1 : 0.01);
    }

    Workspace &m_workspace;
    Gizmo m_gizmo;
    edit::Moment m_moment;
    PropertyValues m_from;
};

class MoveNode : public PoseGesture {
public:
    using PoseGesture::PoseGesture;

    void drag(const Pointer &pointer) override
    {
        const double x = moved(m_from[Property::X], travelOf(pointer).x, pointer);
        const double y = moved(m_from[Property::Y], travelOf(pointer).y, pointer);
        show({{Property::X, x}, {Property::Y, y}},
             Canvas::tr("x %1,  y %2     Shift locks an axis, Ctrl toggles snapping, Esc cancels.")
                 .arg(formatNumber(x), formatNumber(y)));
    }
};

class RotateNode : public PoseGesture {
public:
    using PoseGesture::PoseGesture;

    void drag(const Pointer &pointer) override
    {
        const QTransform toParent = m_gizmo.fromParent.inverted();
        const auto angleOf = [&](QPointF at) {
            const QPointF arm = toParent.map(at) - toParent.map(m_gizmo.pivot());
            return std::atan2(arm.y(), arm.x()) * 180 / pi;
        };
        // Summed from move to move, so that it can go round more than once.
        m_turned += std::remainder(angleOf(pointer.at) - angleOf(pointer.start) - m_turned, 360);
        const double fine = m_workspace.snaps(pointer.modifiers) ? 1 : 0.01;
        const double angle = roundTo(m_from[Property::Rotation] + m_turned, pointer.shift() ? 15 : fine);
        show({{Property::Rotation, angle}},
             Canvas::tr("%1°     Shift steps by 15°, Esc cancels.").arg(formatNumber(angle)));
    }

private:
    double m_turned = 0;
};

class ScaleNode : public PoseGesture {
public:
    using PoseGesture::PoseGesture;

    void drag(const Pointer &pointer) override
    {
        const QPointF from = m_gizmo.fromNode.inverted().map(pointer.start);
        const QPointF to = m_gizmo.fromNode.inverted().map(pointer.at);
        QPointF arm = from;
        Property property = Property::Scale;
        if (pointer.shift()) {
            const bool isAcross = std::abs(to.x() - from.x()) > std::abs(to.y() - from.y());
            property = isAcross ? Property::ScaleX : Property::ScaleY;
            arm = isAcross ? QPointF(from.x(), 0) : QPointF(0, from.y());
        }
        // A corner level with the pivot has no length to scale on that axis.
        const double length = QPointF::dotProduct(arm, arm);
        const double factor = length > 1 ? QPointF::dotProduct(to, arm) / length : 1;
        const double scale = roundTo(m_from[property] * factor, m_workspace.snaps(pointer.modifiers) ? 0.05 : 0.001);
        show({{property, scale}},
             Canvas::tr("%1×     Shift scales one axis, Ctrl toggles snapping, Esc cancels.").arg(formatNumber(scale)));
    }
};

class MovePathPoint : public PoseGesture {
public:
    MovePathPoint(Workspace &workspace, const Gizmo &gizmo, const edit::PathPoint &point)
        : PoseGesture(workspace, Canvas::tr("Move Path Point"), gizmo), m_point(point)
    {}

    void drag(const Pointer &pointer) override
    {
        const Vec2 to{moved(m_point.position.x, travelOf(pointer).x, pointer),
                      moved(m_point.position.y, travelOf(pointer).y, pointer)};
        document().preview([&](Project &project, Selection &) {
            edit::partOf(project.nodes, m_moment.node).path =
                edit::movePathPoint(m_gizmo.path.value_or(PathOutline{}), m_point, to);
        });
    }

private:
    edit::PathPoint m_point;
};

} // namespace

std::unique_ptr<Gesture> moveNodeGesture(Workspace &workspace, const Gizmo &gizmo)
{
    return std::make_unique<MoveNode>(workspace, Canvas::tr("Move Node"), gizmo);
}

std::unique_ptr<Gesture> rotateNodeGesture(Workspace &workspace, const Gizmo &gizmo)
{
    return std::make_unique<RotateNode>(workspace, Canvas::tr("Rotate Node"), gizmo);
}

std::unique_ptr<Gesture> scaleNodeGesture(Workspace &workspace, const Gizmo &gizmo)
{
    return std::make_unique<ScaleNode>(workspace, Canvas::tr("Scale Node"), gizmo);
}

std::unique_ptr<Gesture> movePathPointGesture(Workspace &workspace, const Gizmo &gizmo, const edit::PathPoint &point)
{
    return std::make_unique<MovePathPoint>(workspace, gizmo, point);
}

} // namespace fliptween
