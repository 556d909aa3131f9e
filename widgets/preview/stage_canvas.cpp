#include "widgets/preview/stage_canvas.h"

#include "authoring/edit/rig/reaching.h"
#include "authoring/edit/scene/nodes.h"
#include "authoring/edit/tree.h"
#include "authoring/files/text.h"
#include "authoring/render/paint.h"
#include "widgets/common/controls.h"
#include "widgets/common/key_names.h"
#include "widgets/common/theme.h"
#include "widgets/playground/playground_scenery.h"
#include "widgets/preview/drag_sign.h"
#include "widgets/preview/node_gestures.h"
#include "widgets/rig/rig_gestures.h"
#include "widgets/workspace/workspace.h"

#include <QKeyEvent>
#include <QMenu>
#include <QPainter>

#include <ranges>

namespace fliptween {
namespace {

/// In pixels. A larger stage is not snapped to its pixel grid, as that draws it twice.
constexpr int largestPixelated = 4096;

class DragTarget : public Gesture {
public:
    DragTarget(StageCanvas &stage, const Pointer &pointer) : m_stage(stage) { DragTarget::drag(pointer); }

    void drag(const Pointer &pointer) override
    {
        if (m_stage.interaction().isRunning())
            m_stage.interaction().moveTarget(toVec2(m_stage.toCanvas().inverted().map(pointer.at).toPoint()));
    }

private:
    StageCanvas &m_stage;
};

} // namespace

StageCanvas::StageCanvas(Workspace &workspace)
    : Canvas(tr("Stage")), m_workspace(workspace), m_aids(workspace), m_interaction(workspace)
{
    using enum Command;
    setMinimumSize(200, 120);
    cacheLazily();
    keepInView(*this);
    connect(&workspace.document, &Document::changed, this, &StageCanvas::followDocument);
    connect(&workspace.document, &Document::wasReset, this, [this] {
        m_workspace.commands[Compare]->setChecked(false);
        fitAll();
    });
    connect(&workspace.transport, &Transport::timeChanged, this, &Canvas::refresh);
    connect(&workspace.transport, &Transport::stateChanged, this, &Canvas::refresh);
    connect(&workspace.transport, &Transport::skinsChanged, this, &Canvas::refresh);
    connect(&workspace.transport, &Transport::eventFired, &m_flashes, &EventFlashes::flash);
    connect(&m_interaction, &Interaction::frameShown, this, &Canvas::refresh);
    connect(&m_interaction, &Interaction::eventFired, &m_flashes, &EventFlashes::flash);
    connect(&workspace.playground, &PlaygroundLoop::frameShown, this, &Canvas::refresh);
    connect(&workspace.playground, &PlaygroundLoop::modeChanged, this, &Canvas::refresh);
    connect(&workspace.playground, &PlaygroundLoop::eventFired, &m_flashes, &EventFlashes::flash);
    connect(&m_flashes, &EventFlashes::changed, this, qOverload<>(&QWidget::update));
    connect(this, &Canvas::hinted, &workspace, &Workspace::hint);
    workspace.commands.watch({Compare}, this, [this](bool on) { m_aids.pin(on); });
    workspace.commands.watch({Interact}, this, [this] { setFocus(); });
    workspace.commands.watch({Onion, Trail, Compare, Setup, LinkTool, ShowSkeleton, Record, AutoKey, GamePixels,
                              ProjectBackground, CheckerBackground, DarkBackground, LightBackground},
                             this, [this] { refresh(); });
}

const Pose &StageCanvas::pose()
{
    return m_interaction.isRunning() ? m_interaction.pose() : m_workspace.transport.pose();
}

QRectF StageCanvas::stageRect() const
{
    const StageInfo &stage = m_workspace.document.project().stage;
    return {-toQPoint(stage.origin), QSizeF(stage.width, stage.height)};
}

void StageCanvas::followDocument()
{
    m_aids.invalidate();
    m_view.setFrame({stageRect(), rect(), devicePixelRatioF(), m_workspace.document.project().stage.pixelArt});
    showView();
}

void StageCanvas::showView()
{
    refresh();
    Q_EMIT viewChanged();
}

void StageCanvas::resizeEvent(QResizeEvent * /*event*/)
{
    followDocument();
}

void StageCanvas::setZoomFactor(double zoom)
{
    m_view.setZoom(zoom);
    showView();
}

void StageCanvas::fitAll()
{
    m_view.fitAll();
    showView();
}

void StageCanvas::fitSelection()
{
    if (const auto handles = gizmo()) {
        const QRectF art = toCanvas().inverted().mapRect(handles->corners.boundingRect());
        m_view.fit(art.adjusted(-art.width() / 3, -art.height() / 3, art.width() / 3, art.height() / 3));
        showView();
    }
}

void StageCanvas::pan(QPointF pixels)
{
    m_view.pan(pixels);
    showView();
}

void StageCanvas::zoom(QPointF at, QPointF factor)
{
    m_view.zoomAt(at, factor.x() != 1 ? factor.x() : factor.y());
    showView();
}

QBrush StageCanvas::background() const
{
    const Commands &commands = m_workspace.commands;
    if (commands.isOn(Command::CheckerBackground))
        return theme::checkers();
    if (commands.isOn(Command::LightBackground))
        return QColor(0xe8eaee);
    if (commands.isOn(Command::DarkBackground))
        return QColor(0x08090b);
    const auto &own = m_workspace.document.project().stage.background;
    return own ? toQColor(*own) : QColor(0x2c3a52);
}

void StageCanvas::paintScene(QPainter &painter)
{
    Document &document = m_workspace.document;
    if (const PlaygroundLoop &playground = m_workspace.playground; playground.isRunning()) {
        paintGround(painter, playground, stageRect());
        m_list.build(pose(), playground.placement());
    } else {
        m_list.build(pose());
    }
    std::size_t drawn = 0;
    const Commands &commands = m_workspace.commands;
    if (!m_interaction.isRunning() && !m_workspace.isInSetup()
        && (commands.isOn(Command::Onion) || commands.isOn(Command::Compare))) {
        // Ghosts go just behind the selected node, so that scenery does not hide them.
        const std::set<std::string_view> names = familyNames(document.project(), document.selection().node);
        const auto own =
            std::ranges::find_if(m_list.items(), [&](const DrawItem &item) { return names.contains(item.node); });
        drawn = static_cast<std::size_t>(own - m_list.items().begin());
        paintDrawList(painter, m_list, document.project(), document.images(),
                      [drawn](DrawItem &, std::size_t i) { return i < drawn; });
        if (commands.isOn(Command::Onion))
            m_aids.paintOnionSkins(painter);
        m_aids.paintPinned(painter);
    }
    const ItemFilter remaining = [drawn](DrawItem &, std::size_t i) { return i >= drawn; };
    paintDrawList(painter, m_list, document.project(), document.images(), drawn > 0 ? remaining : ItemFilter());
}

void StageCanvas::paintContent(QPainter &painter)
{
    const StageInfo &stage = m_workspace.document.project().stage;
    const QRectF frame = toCanvas().mapRect(stageRect());
    const QRect inside = frame.intersected(rect()).toRect();
    const QRegion outside = QRegion(rect()).subtracted(inside);
    for (const QRect &part : outside)
        painter.fillRect(part, theme::canvas);
    painter.fillRect(inside, background());
    painter.save();
    if (m_workspace.commands.isOn(Command::GamePixels) && std::max(stage.width, stage.height) <= largestPixelated) {
        QImage pixels(stage.width, stage.height, QImage::Format_ARGB32_Premultiplied);
        // On the background, which added light brightens.
        pixels.fill(background().style() == Qt::SolidPattern ? background().color() : QColor(Qt::transparent));
        QPainter small(&pixels);
        small.translate(toQPoint(stage.origin));
        paintScene(small);
        small.end();
        if (!inside.isEmpty())
            painter.drawImage(frame, pixels);
    } else {
        painter.setTransform(toCanvas());
        paintScene(painter);
    }
    painter.restore();

    // What lies outside the frame stays in sight, dimmed.
    for (const QRect &part : outside)
        painter.fillRect(part, theme::faded(theme::canvas, 0.8));
    if (m_workspace.document.project().nodes.empty())
        paintAdvice(painter, tr("Drop a sprite sheet here,\nor add a shape with + in the Scene panel."));
}

void StageCanvas::paintTrails(QPainter &painter)
{
    painter.setPen(QPen(theme::faded(theme::text, 0.35), 1, Qt::SolidLine, Qt::FlatCap));
    for (const QLineF &piece : m_aids.copyTrails()) {
        if (const QLineF line = toCanvas().map(piece); isPaintable(line.p1()) && isPaintable(line.p2()))
            painter.drawLine(line);
    }
    painter.setPen(QPen(theme::faded(theme::canvas, 0.5), 1));
    painter.setBrush(theme::text);
    for (const QPointF dot : toCanvas().map(m_aids.trail())) {
        if (isPaintable(dot) && QRectF(rect()).contains(dot))
            painter.drawEllipse(dot, 2.2, 2.2);
    }
}

void StageCanvas::paintHandles(QPainter &painter)
{
    const std::optional<Gizmo> own = gizmo();
    if (!own)
        return;
    if (m_workspace.commands.isOn(Command::Trail)) {
        if (!m_workspace.isInSetup())
            paintTrails(painter);
        paintAttachments(painter, m_list, toCanvas());
    }
    own->paintPath(painter);
    // While it plays, the handles would only distract until the pointer comes for them.
    if (m_workspace.transport.isPlaying() && !underMouse())
        return;
    for (const NodeId node : m_workspace.document.selection().otherNodes) {
        if (const auto other = Gizmo::of(m_workspace, toCanvas(), node))
            other->paintOutline(painter, theme::accent);
    }
    if (handles() && !isLinking())
        own->paint(painter);
    else if (!own->isTarget)
        own->paintOutline(painter, handles() ? theme::accent : theme::dim);
    if (handles())
        own->paintPivot(painter, m_workspace.isInSetup());
}

void StageCanvas::paintOverlay(QPainter &painter)
{
    if (m_interaction.isRunning()) {
        if (m_workspace.playground.isRunning()) {
            if (m_workspace.commands.isOn(Command::Trail))
                paintAttachments(painter, m_list, toCanvas(), true);
            paintPlaygroundSign(painter, playgroundSign(m_workspace.playground, hasFocus()), size());
        }
        paintInteraction(painter, m_interaction, toCanvas(), size());
    } else {
        const Skeleton bones = skeleton();
        bones.paintGround(painter, width());
        if (m_workspace.isInSetup() || m_workspace.commands.isOn(Command::ShowSkeleton))
            bones.paintBones(painter);
        paintHandles(painter);
        if (!m_workspace.transport.isPlaying() || underMouse())
            bones.paintTargets(painter);
        paintDragSign(painter, m_workspace, dragSign(), size());
    }
    m_flashes.paint(painter);
}

QString StageCanvas::dragSign() const
{
    const Document &document = m_workspace.document;
    if (document.node() && !isLinking()
        && edit::isTurnedByReach(document.project(), m_workspace.transport.pose(), document.node()->id))
        return tr("Its target turns “%1”, unless the weight under Reach is lowered")
            .arg(qString(document.node()->name));
    return describeDrag(m_workspace, m_pointed);
}

std::optional<Gizmo> StageCanvas::handles() const
{
    const Document &document = m_workspace.document;
    return edit::isLocked(document.project(), document.selection().node) ? std::nullopt : gizmo();
}

StagePicker StageCanvas::picker()
{
    m_list.build(pose());
    return {m_workspace, m_list, toCanvas()};
}

void StageCanvas::contextMenuEvent(QContextMenuEvent *event)
{
    using enum Command;
    const Commands &commands = m_workspace.commands;
    if (event->reason() == QContextMenuEvent::Mouse && !m_interaction.isRunning())
        picker().pickUnlessSelected(event->pos());
    QMenu menu(this);
    if (m_workspace.document.node() && !m_interaction.isRunning())
        menu.addActions({commands[Copy], commands[PasteMirrored], commands[PasteOpposite], commands[Duplicate],
                         commands[KeyPose], commands[GroupNodes], commands[LockNodes], commands[Delete],
                         commands[FitSelection]});
    menu.addSeparator();
    for (const Command command : {BringForward, SendBack, AddReach, FlipBend, AddSwing}) {
        if (commands[command]->isEnabled() && !m_interaction.isRunning())
            menu.addAction(commands[command]);
    }
    menu.addSeparator();
    menu.addActions({commands[Paste], commands[FitAll], commands[StageSettings]});
    menu.exec(event->globalPos());
}

StageCanvas::Grip StageCanvas::gripAt(QPointF at)
{
    const Skeleton bones = skeleton();
    const std::optional<Gizmo> own = handles();
    const bool isPosing = own && !isLinking();
    // No handle stands in the way of a part that is still to be linked, but for its own pivot.
    if (isLinking() && picker().isOnLoosePart(at) && !m_workspace.document.selection().hasNode(picker().topmostAt(at)))
        return Grip::None;
    if (isPosing && own->pathPointAt(at))
        return Grip::PathPoint;
    if (own && m_workspace.isInSetup() && own->isOnPivot(at))
        return Grip::Pivot;
    if (bones.isOnBendButton(at))
        return Grip::BendButton;
    if (isPosing && own->isOnRotationHandle(at))
        return Grip::Rotation;
    if (bones.targetAt(at))
        return Grip::Target;
    if (isPosing && own->isOnCorner(at))
        return Grip::Corner;
    if (isPosing && own->isOnSkewHandle(at))
        return Grip::Skew;
    return m_workspace.isInSetup() && bones.isOnGround(at) && !picker().topmostAt(at) ? Grip::Ground : Grip::None;
}

std::unique_ptr<Gesture> StageCanvas::press(const Pointer &pointer)
{
    if (m_interaction.isRunning())
        return std::make_unique<DragTarget>(*this, pointer);
    const Gizmo own = handles().value_or(Gizmo{});
    switch (gripAt(pointer.at)) {
    case Grip::BendButton: return flipBendGesture(m_workspace);
    case Grip::Pivot: return movePivotGesture(m_workspace, own.fromNode);
    case Grip::PathPoint: return movePathPointGesture(m_workspace, own, *own.pathPointAt(pointer.at));
    case Grip::Rotation: return rotateNodesGesture(m_workspace, own, toCanvas());
    case Grip::Skew: return skewNodesGesture(m_workspace, own, toCanvas());
    case Grip::Corner: return scaleNodesGesture(m_workspace, own, toCanvas());
    case Grip::Target: return picker().pressOn(skeleton().targetAt(pointer.at), pointer);
    case Grip::Ground: return moveGroundGesture(m_workspace, toCanvas());
    case Grip::None: break;
    }
    if (!isLinking() || pointer.shift() || pointer.control() || !picker().pickLinkStart(pointer))
        return picker().press(pointer);
    return linkGesture(m_workspace, toCanvas(),
                       [this](QPointF at, const std::set<NodeId> &ignored) { return picker().topmostAt(at, ignored); });
}

Canvas::Hover StageCanvas::hover(QPointF at)
{
    if (m_workspace.playground.isRunning())
        return {tr("Play with the keys.  Space pauses, and the strip below goes back in time.  Interact leaves the "
                   "playground.")};
    if (m_interaction.isRunning())
        return {tr("Click or use the arrow keys to move the target.  The buttons below trigger animations."),
                Qt::CrossCursor};
    const Grip grip = gripAt(at);
    const std::vector pointed = grip == Grip::Rotation ? std::vector{Property::Rotation}
                                : grip == Grip::Corner ? std::vector{Property::Scale}
                                : grip == Grip::Skew   ? std::vector{Property::Skew}
                                                       : std::vector{Property::X, Property::Y};
    if (std::exchange(m_pointed, pointed) != pointed)
        update();
    switch (grip) {
    case Grip::BendButton: return {tr("Click to bend the limb the other way."), Qt::PointingHandCursor};
    case Grip::Pivot:
        return {tr("Drag the pivot.  The art and the parts below it stay where they are."), Qt::CrossCursor};
    case Grip::PathPoint: return {tr("Drag to shape the path, in every animation."), Qt::PointingHandCursor};
    case Grip::Rotation: return {tr("Drag to rotate.  Shift steps by 15°."), Qt::PointingHandCursor};
    case Grip::Skew: return {tr("Drag to skew.  Shift steps by 15°."), Qt::SizeHorCursor};
    case Grip::Corner: return {tr("Drag to scale.  Shift scales one axis."), Qt::SizeFDiagCursor};
    case Grip::Target:
        return {tr("Drag the target, and its limb follows.  It stays put when the body moves."), Qt::SizeAllCursor};
    case Grip::Ground: return {tr("Drag the ground line."), Qt::SplitVCursor};
    case Grip::None: break;
    }
    if (const Node *part =
            findById(m_workspace.document.project().nodes, isLinking() ? picker().topmostAt(at) : NodeId{}))
        return {tr("Drag from “%1” to the part that it hangs on.").arg(qString(part->name)), Qt::CrossCursor};
    if (picker().grabs(at))
        return {withKeyNames(tr("Drag to move.  Shift-click or Ctrl-click selects several nodes.")), Qt::SizeAllCursor};
    return {tr("Click a node, or drag a box around several.  The wheel zooms, and the middle button pans.")};
}

bool StageCanvas::event(QEvent *event)
{
    PlaygroundLoop &playground = m_workspace.playground;
    const QEvent::Type type = event->type();
    if (type == QEvent::FocusOut && playground.isRunning())
        playground.releaseKeys();
    const bool isKey = type == QEvent::ShortcutOverride || type == QEvent::KeyPress || type == QEvent::KeyRelease;
    if (!isKey || !playground.isRunning() || !playground.usesKey(*static_cast<QKeyEvent *>(event)))
        return Canvas::event(event);
    if (type != QEvent::ShortcutOverride)
        playground.handleKey(*static_cast<QKeyEvent *>(event));
    event->accept();
    return true;
}

void StageCanvas::keyPressEvent(QKeyEvent *event)
{
    const std::map<int, Vec2> arrows{
        {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, -1}}, {Qt::Key_Down, {0, 1}}};
    const auto arrow = arrows.find(event->key());
    if (arrow == arrows.end() || isDragging() || m_workspace.playground.isRunning()) {
        Canvas::keyPressEvent(event);
    } else if (m_interaction.isRunning()) {
        m_interaction.stepTarget(arrow->second);
    } else if (m_workspace.document.node()) {
        const Property axis = arrow->second.x != 0 ? Property::X : Property::Y;
        const CompiledProject scene = m_workspace.document.compiled();
        m_workspace.document.apply(tr("Nudge Node"), [&](Project &project, const Selection &selection) {
            for (const NodeId node : movableNodes(project, selection)) {
                const double from = edit::valuesAt(scene, m_workspace.moment(node))[axis];
                edit::setShownValue(project, m_workspace.moment(node), axis, from,
                                    from + arrow->second.x + arrow->second.y, m_workspace.keying(),
                                    m_workspace.lastEase);
            }
        });
    }
}

} // namespace fliptween
