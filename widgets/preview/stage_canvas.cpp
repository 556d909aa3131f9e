#include "widgets/preview/stage_canvas.h"

#include "authoring/edit/scene/nodes.h"
#include "authoring/render/paint.h"
#include "widgets/common/theme.h"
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

bool covers(const DrawItem &item, QPointF at, Document &document)
{
    bool isInvertible = false;
    const QPointF local = toQTransform(item.transform).inverted(&isInvertible).map(at);
    if (!isInvertible || local.x() < 0 || local.y() < 0 || local.x() >= item.size.x || local.y() >= item.size.y)
        return false;
    if (const auto *shape = std::get_if<ShapeArt>(&item.art))
        return shape->kind == ShapeKind::Rectangle
               || std::hypot(local.x() / item.size.x - 0.5, local.y() / item.size.y - 0.5) <= 0.5;
    const auto &sprite = std::get<SpriteArt>(item.art);
    const QImage image = document.images().get(document.project().sheets[sprite.sheet]).exact;
    const QPoint pixel(sprite.source.x + static_cast<int>(local.x()), sprite.source.y + static_cast<int>(local.y()));
    return !image.valid(pixel) || qAlpha(image.pixel(pixel)) > 16;
}

} // namespace

StageCanvas::StageCanvas(Workspace &workspace)
    : Canvas(tr("Stage")), m_workspace(workspace), m_aids(workspace), m_interaction(workspace)
{
    using enum Command;
    setMinimumSize(200, 120);
    cacheLazily();
    connect(&workspace.document, &Document::changed, this, &StageCanvas::followDocument);
    connect(&workspace.document, &Document::wasReset, this, [this] {
        m_workspace.commands[Compare]->setChecked(false);
        fitAll();
    });
    connect(&workspace.transport, &Transport::timeChanged, this, &Canvas::refresh);
    connect(&workspace.transport, &Transport::stateChanged, this, &Canvas::refresh);
    connect(&workspace.transport, &Transport::eventFired, &m_flashes, &EventFlashes::flash);
    connect(&m_interaction, &Interaction::frameShown, this, &Canvas::refresh);
    connect(&m_interaction, &Interaction::eventFired, &m_flashes, &EventFlashes::flash);
    connect(&m_flashes, &EventFlashes::changed, this, qOverload<>(&QWidget::update));
    connect(this, &Canvas::hinted, &workspace, &Workspace::hint);
    workspace.commands.watch({Compare}, this, [this](bool on) { m_aids.pin(on); });
    workspace.commands.watch({Interact}, this, [this] { setFocus(); });
    workspace.commands.watch(
        {Onion, Trail, Compare, GamePixels, ProjectBackground, CheckerBackground, DarkBackground, LightBackground},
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
    m_list.build(pose());
    std::span<const DrawItem> items = m_list.items();
    const Commands &commands = m_workspace.commands;
    if (!m_interaction.isRunning() && (commands.isOn(Command::Onion) || commands.isOn(Command::Compare))) {
        // Ghosts go just behind the selected node, so that scenery does not hide them.
        const std::set<std::string_view> names = familyNames(document.project(), document.selection().node);
        const auto own = std::ranges::find_if(items, [&](const DrawItem &item) { return names.contains(item.node); });
        paintDrawItems(painter, {items.begin(), own}, document.project(), document.images());
        items = {own, items.end()};
        if (commands.isOn(Command::Onion))
            m_aids.paintOnionSkins(painter);
        m_aids.paintPinned(painter);
    }
    paintDrawItems(painter, items, document.project(), document.images());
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
        pixels.fill(Qt::transparent);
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

void StageCanvas::paintOverlay(QPainter &painter)
{
    if (m_interaction.isRunning()) {
        paintInteraction(painter, m_interaction, toCanvas(), size());
    } else if (const auto handles = gizmo()) {
        if (m_workspace.commands.isOn(Command::Trail)) {
            painter.setPen(QPen(theme::faded(theme::canvas, 0.5), 1));
            painter.setBrush(theme::text);
            for (const QPointF dot : toCanvas().map(m_aids.trail())) {
                if (isPaintable(dot) && QRectF(rect()).contains(dot))
                    painter.drawEllipse(dot, 2.2, 2.2);
            }
            paintAttachments(painter, m_list, toCanvas());
        }
        handles->paintPath(painter);
        // While it plays, the handles would only distract until the pointer comes for them.
        if (!m_workspace.transport.isPlaying() || underMouse())
            handles->paint(painter);
    }
    m_flashes.paint(painter);
}

NodeId StageCanvas::nodeAt(QPointF at)
{
    m_list.build(pose());
    for (const DrawItem &item : std::views::reverse(m_list.items())) {
        if (covers(item, m_view.toPicture(at), m_workspace.document))
            return findByName(m_workspace.document.project().nodes, item.node)->id;
    }
    return {};
}

NodeId StageCanvas::grabbedAt(QPointF at)
{
    const Document &document = m_workspace.document;
    const Node *hit = findById(document.project().nodes, nodeAt(at));
    const auto handles = gizmo();
    if (!handles || !handles->corners.containsPoint(at, Qt::OddEvenFill))
        return hit ? hit->id : NodeId{};
    // Inside its box, the selected node is picked before what lies behind it, and a group before its parts.
    const Node *selected = document.node();
    const bool isGroup = !selected->rest.frame && !selected->shape;
    const bool keeps =
        !hit || hit < selected || (isGroup && edit::subtreeOf(document.project(), selected->id).contains(hit->id));
    return keeps ? selected->id : hit->id;
}

void StageCanvas::pickAt(QPointF at)
{
    Document &document = m_workspace.document;
    if (const NodeId node = grabbedAt(at); node != document.selection().node)
        document.select([&](Selection &selection) { selection.pickNode(document.project(), node); });
}

void StageCanvas::contextMenuEvent(QContextMenuEvent *event)
{
    using enum Command;
    const Commands &commands = m_workspace.commands;
    if (event->reason() == QContextMenuEvent::Mouse && !m_interaction.isRunning())
        pickAt(event->pos());
    QMenu menu(this);
    if (m_workspace.document.node() && !m_interaction.isRunning())
        menu.addActions({commands[Duplicate], commands[Delete], commands[FitSelection]});
    menu.addActions({commands[FitAll], commands[StageSettings]});
    menu.exec(event->globalPos());
}

std::unique_ptr<Gesture> StageCanvas::press(const Pointer &pointer)
{
    if (m_interaction.isRunning())
        return std::make_unique<DragTarget>(*this, pointer);
    if (const auto handles = gizmo()) {
        if (const auto point = handles->pathPointAt(pointer.at))
            return movePathPointGesture(m_workspace, *handles, *point);
        if (handles->isOnRotationHandle(pointer.at))
            return rotateNodeGesture(m_workspace, *handles);
        if (handles->isOnCorner(pointer.at))
            return scaleNodeGesture(m_workspace, *handles);
    }
    pickAt(pointer.at);
    const auto handles = gizmo();
    return handles ? moveNodeGesture(m_workspace, *handles) : nullptr;
}

Canvas::Hover StageCanvas::hover(QPointF at)
{
    if (m_interaction.isRunning())
        return {tr("Click or use the arrow keys to move the target.  The buttons below trigger animations."),
                Qt::CrossCursor};
    if (const auto handles = gizmo()) {
        if (handles->pathPointAt(at))
            return {tr("Drag to shape the path."), Qt::PointingHandCursor};
        if (handles->isOnRotationHandle(at))
            return {tr("Drag to rotate.  Shift steps by 15°."), Qt::PointingHandCursor};
        if (handles->isOnCorner(at))
            return {tr("Drag to scale.  Shift scales one axis."), Qt::SizeFDiagCursor};
    }
    if (!grabbedAt(at))
        return {tr("Click a node to select it.  The wheel zooms, and the middle button pans.")};
    return {
        m_workspace.keying() == edit::Keying::Auto
            ? tr("Drag to set a key at the playhead.")
            : tr("Drag to move its key at the playhead, or else its whole motion.  With Auto-key, a drag sets a key."),
        Qt::SizeAllCursor};
}

void StageCanvas::keyPressEvent(QKeyEvent *event)
{
    const std::map<int, Vec2> arrows{
        {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, -1}}, {Qt::Key_Down, {0, 1}}};
    const auto arrow = arrows.find(event->key());
    if (arrow == arrows.end() || isDragging()) {
        Canvas::keyPressEvent(event);
    } else if (m_interaction.isRunning()) {
        m_interaction.stepTarget(arrow->second);
    } else if (m_workspace.document.node()) {
        const Property axis = arrow->second.x != 0 ? Property::X : Property::Y;
        const double from = edit::valuesAt(m_workspace.document.compiled(), m_workspace.moment())[axis];
        m_workspace.document.apply(tr("Nudge Node"), [&](Project &project, Selection &) {
            edit::setShownValue(project, m_workspace.moment(), axis, from, from + arrow->second.x + arrow->second.y,
                                m_workspace.keying(), m_workspace.lastEase);
        });
    }
}

} // namespace fliptween
