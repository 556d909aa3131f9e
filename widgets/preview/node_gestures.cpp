#include "widgets/preview/node_gestures.h"

#include "authoring/edit/names.h"
#include "authoring/edit/rig/reaching.h"
#include "authoring/edit/tree.h"
#include "authoring/render/paint.h"
#include "runtime/motion/two_bones.h"
#include "widgets/common/controls.h"
#include "widgets/common/key_names.h"
#include "widgets/preview/recorder.h"

namespace fliptween {

namespace {

double roundTo(double value, double step)
{
    return std::round(value / step) * step;
}

/// The drag in the space that `toCanvas` maps from.
Vec2 travelIn(const QTransform &toCanvas, const Pointer &pointer)
{
    const QTransform back = toCanvas.inverted();
    return toVec2(back.map(pointer.lockedTravel()) - back.map(QPointF()));
}

double movedBy(double from, double by, bool snaps)
{
    return std::abs(by) < 1e-9 ? from : roundTo(from + by, snaps ? 1 : 0.01);
}

/// A drag that changes what the nodes show at the playhead, or is recorded.
class PoseGesture : public EditGesture {
public:
    PoseGesture(Workspace &workspace, const QString &label, const QTransform &view)
        : EditGesture(workspace.document, label), m_workspace(workspace), m_records(workspace.records())
    {
        if (workspace.keying() == edit::Keying::Auto && !m_records)
            workspace.transport.setPlaying(false); // A key needs a time that holds still.
        for (const NodeId node : movableNodes(document().project(), document().selection())) {
            if (const auto gizmo = Gizmo::of(workspace, view, node))
                m_posed.push_back({workspace.moment(node),
                                   edit::valuesAt(document().compiled(), workspace.moment(node)), gizmo->fromParent});
        }
    }

    void drag(const Pointer &pointer) final
    {
        std::vector<PoseChange> changes;
        for (const Posed &posed : m_posed)
            addChanges(posed, pointer, changes);
        if (changes.empty())
            return;
        if (m_records) {
            (m_recorder ? *m_recorder : m_recorder.emplace(m_workspace)).hold(changes);
            return;
        }
        document().preview([&](Project &project, Selection &selection) {
            edit::KeySet keys;
            for (const auto &[node, property, from, to, precision] : changes) {
                const edit::Moment moment{m_posed.front().moment.animation, node, m_posed.front().moment.time};
                // A target is keyed on both axes, or a foot would start to rise at the key before it is lifted.
                if (from == to && m_workspace.keying() == edit::Keying::Auto && moment.animation
                    && edit::isTarget(project, node))
                    edit::keyInPlace(project, moment, property, m_workspace.lastEase);
                keys = keys.with(edit::setShownValue(project, moment, property, from, to, m_workspace.keying(),
                                                     m_workspace.lastEase));
            }
            if (!keys.empty())
                selection.pickKeys(project, keys);
        });
        Q_EMIT m_workspace.hint(readout(changes));
    }

    void finish() final
    {
        if (m_recorder)
            m_recorder->finish();
        else
            EditGesture::finish();
    }

protected:
    /// A node as it was at the press.
    struct Posed {
        edit::Moment moment;
        PropertyValues from;
        QTransform fromParent;
    };

    virtual void addChanges(const Posed &posed, const Pointer &pointer, std::vector<PoseChange> &changes) = 0;
    virtual QString readout(const std::vector<PoseChange> &changes) const = 0;

    /// A performance never snaps, as the steps would be fitted too.
    bool snaps(const Pointer &pointer) const { return !m_records && m_workspace.snaps(pointer.modifiers); }

private:
    Workspace &m_workspace;
    bool m_records;
    std::vector<Posed> m_posed;
    std::optional<Recorder> m_recorder;
};

class MoveNodes : public PoseGesture {
public:
    MoveNodes(Workspace &workspace, const QTransform &view, std::function<void()> clicked)
        : PoseGesture(workspace, Canvas::tr("Move Node"), view), m_clicked(std::move(clicked))
    {}

    void click(const Pointer & /*pointer*/) override { m_clicked(); }

private:
    void addChanges(const Posed &posed, const Pointer &pointer, std::vector<PoseChange> &changes) override
    {
        const Vec2 travel = travelIn(posed.fromParent, pointer);
        const double pixel = 1 / std::sqrt(std::max(std::abs(posed.fromParent.determinant()), 1e-6));
        for (const auto &[axis, by] : {std::pair(Property::X, travel.x), {Property::Y, travel.y}})
            changes.push_back(
                {posed.moment.node, axis, posed.from[axis], movedBy(posed.from[axis], by, snaps(pointer)), pixel});

        // A target that comes near the height that it has at rest is put down there, so that its foot meets the ground.
        const Project &project = document().committed();
        const double standing = edit::partOf(project.nodes, posed.moment.node).rest[Property::Y];
        if (project.ground && posed.moment.animation && snaps(pointer) && edit::isTarget(project, posed.moment.node)
            && std::abs(posed.from[Property::Y] + travel.y - standing) < groundSnap * pixel)
            changes.back().to = standing;
    }

    /// Pixels of the screen.
    static constexpr double groundSnap = 6;

    QString readout(const std::vector<PoseChange> &changes) const override
    {
        return withKeyNames(Canvas::tr("x %1,  y %2     Shift locks an axis, Ctrl toggles snapping, Esc cancels."))
            .arg(formatNumber(changes[0].to), formatNumber(changes[1].to));
    }

    std::function<void()> m_clicked;
};

class RotateNodes : public PoseGesture {
public:
    RotateNodes(Workspace &workspace, const Gizmo &gizmo, const QTransform &view)
        : PoseGesture(workspace, Canvas::tr("Rotate Node"), view), m_gizmo(gizmo)
    {}

private:
    void addChanges(const Posed &posed, const Pointer &pointer, std::vector<PoseChange> &changes) override
    {
        const QTransform toParent = m_gizmo.fromParent.inverted();
        const auto angleOf = [&](QPointF at) {
            const QPointF arm = toParent.map(at) - toParent.map(m_gizmo.pivot());
            return std::atan2(arm.y(), arm.x()) * 180 / pi;
        };
        // Summed from move to move, so that it can go round more than once.
        m_turned += std::remainder(angleOf(pointer.at) - angleOf(pointer.start) - m_turned, 360);
        const double from = posed.from[Property::Rotation];
        const double fine = snaps(pointer) ? 1 : 0.01;
        const double pixel = 180 / pi / std::max(10.0, QLineF(m_gizmo.pivot(), pointer.start).length());
        changes.push_back({posed.moment.node, Property::Rotation, from,
                           roundTo(from + m_turned, pointer.shift() ? 15 : fine), pixel});
    }

    QString readout(const std::vector<PoseChange> &changes) const override
    {
        return Canvas::tr("%1°     Shift steps by 15°, Esc cancels.").arg(formatNumber(changes.front().to));
    }

    Gizmo m_gizmo;
    double m_turned = 0;
};

class ScaleNodes : public PoseGesture {
public:
    ScaleNodes(Workspace &workspace, const Gizmo &gizmo, const QTransform &view)
        : PoseGesture(workspace, Canvas::tr("Scale Node"), view), m_gizmo(gizmo)
    {}

private:
    void addChanges(const Posed &posed, const Pointer &pointer, std::vector<PoseChange> &changes) override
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
        const double was = posed.from[property];
        const double pixel =
            std::max(0.01, std::abs(was)) / std::max(10.0, QLineF(m_gizmo.pivot(), pointer.start).length());
        changes.push_back(
            {posed.moment.node, property, was, roundTo(was * factor, snaps(pointer) ? 0.05 : 0.001), pixel});
    }

    QString readout(const std::vector<PoseChange> &changes) const override
    {
        return withKeyNames(Canvas::tr("%1×     Shift scales one axis, Ctrl toggles snapping, Esc cancels."))
            .arg(formatNumber(changes.front().to));
    }

    Gizmo m_gizmo;
};

class SkewNodes : public PoseGesture {
public:
    SkewNodes(Workspace &workspace, const Gizmo &gizmo, const QTransform &view)
        : PoseGesture(workspace, Canvas::tr("Skew Node"), view), m_toParent(gizmo.fromParent.inverted())
    {
        // The handle turns about the point that is level with it on the node's x axis.
        const QPointF held = gizmo.fromNode.inverted().map(gizmo.skewHandle.value_or(QPointF()));
        m_foot = gizmo.fromNode.map(QPointF(held.x(), 0));
    }

private:
    void addChanges(const Posed &posed, const Pointer &pointer, std::vector<PoseChange> &changes) override
    {
        // At 90° the art would be a line, with no handle to bring it back by.
        constexpr double steepest = 85;
        const auto armTo = [&](QPointF at) { return toVec2(m_toParent.map(at) - m_toParent.map(m_foot)); };
        const double from = posed.from[Property::Skew];
        const double to =
            roundTo(from + angleBetween(armTo(pointer.start), armTo(pointer.at)), pointer.shift()  ? 15
                                                                                  : snaps(pointer) ? 1
                                                                                                   : 0.01);
        const double pixel = 180 / pi / std::max(10.0, QLineF(m_foot, pointer.start).length());
        changes.push_back({posed.moment.node, Property::Skew, from,
                           std::clamp(to, std::min(from, -steepest), std::max(from, steepest)), pixel});
    }

    QString readout(const std::vector<PoseChange> &changes) const override
    {
        return Canvas::tr("Skew %1°     Shift steps by 15°, Esc cancels.").arg(formatNumber(changes.front().to));
    }

    QTransform m_toParent;
    QPointF m_foot;
};

class MovePathPoint : public EditGesture {
public:
    MovePathPoint(Workspace &workspace, Gizmo gizmo, const edit::PathPoint &point)
        : EditGesture(workspace.document, Canvas::tr("Move Path Point")), m_workspace(workspace),
          m_gizmo(std::move(gizmo)), m_point(point)
    {}

    void drag(const Pointer &pointer) override
    {
        const Vec2 travel = travelIn(m_gizmo.fromParent, pointer);
        const bool snaps = m_workspace.snaps(pointer.modifiers);
        const Vec2 to{movedBy(m_point.position.x, travel.x, snaps), movedBy(m_point.position.y, travel.y, snaps)};
        document().preview([&](Project &project, const Selection &selection) {
            edit::partOf(project.nodes, selection.node).path =
                edit::movePathPoint(m_gizmo.path.value_or(PathOutline{}), m_point, to);
        });
    }

private:
    Workspace &m_workspace;
    Gizmo m_gizmo;
    edit::PathPoint m_point;
};

} // namespace

std::vector<NodeId> movableNodes(const Project &project, const Selection &selection)
{
    std::vector<NodeId> nodes = edit::outermostOf(project, selection.nodes());
    std::erase_if(nodes, [&](NodeId node) { return edit::isLocked(project, node); });
    return nodes;
}

std::unique_ptr<Gesture> moveNodesGesture(Workspace &workspace, const QTransform &view, std::function<void()> clicked)
{
    return std::make_unique<MoveNodes>(workspace, view, std::move(clicked));
}

std::unique_ptr<Gesture> rotateNodesGesture(Workspace &workspace, const Gizmo &gizmo, const QTransform &view)
{
    return std::make_unique<RotateNodes>(workspace, gizmo, view);
}

std::unique_ptr<Gesture> skewNodesGesture(Workspace &workspace, const Gizmo &gizmo, const QTransform &view)
{
    return std::make_unique<SkewNodes>(workspace, gizmo, view);
}

std::unique_ptr<Gesture> scaleNodesGesture(Workspace &workspace, const Gizmo &gizmo, const QTransform &view)
{
    return std::make_unique<ScaleNodes>(workspace, gizmo, view);
}

std::unique_ptr<Gesture> movePathPointGesture(Workspace &workspace, const Gizmo &gizmo, const edit::PathPoint &point)
{
    return std::make_unique<MovePathPoint>(workspace, gizmo, point);
}

} // namespace fliptween
