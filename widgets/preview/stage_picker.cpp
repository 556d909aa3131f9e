#include "widgets/preview/stage_picker.h"

#include "authoring/edit/names.h"
#include "authoring/edit/rig/reaching.h"
#include "authoring/edit/tree.h"
#include "authoring/render/paint.h"
#include "widgets/common/thumbnail.h"
#include "widgets/preview/node_gestures.h"
#include "widgets/workspace/workspace.h"

#include <ranges>

namespace fliptween {

namespace {

bool covers(const DrawItem &item, QPointF at, const Document &document)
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

/// What a click on a node does to the selection.
std::function<void()> picking(Document &document, NodeId node, bool extends)
{
    return [&document, node, extends] {
        document.select([&](Selection &selection) {
            if (extends)
                selection.toggleNode(document.project(), node);
            else if (selection.nodes() != std::vector{node})
                selection.pickNode(document.project(), node);
        });
    };
}

bool isLayerPart(const Project &project, NodeId node)
{
    const Sheet *sheet = project.sheetOf(edit::partOf(project.nodes, node).rest.frame);
    return sheet && sheet->isOfParts();
}

/// Selects the nodes whose art the box touches, as they stood at the press.
class BoxSelectNodes : public Gesture {
public:
    BoxSelectNodes(Document &document, std::vector<std::pair<NodeId, QRectF>> art)
        : m_document(document), m_before(document.selection()), m_art(std::move(art))
    {}

    void drag(const Pointer &pointer) override
    {
        m_band = QRectF(pointer.start, pointer.at).normalized();
        std::vector<NodeId> nodes = pointer.shift() || pointer.control() ? m_before.nodes() : std::vector<NodeId>();
        for (const auto &[node, bounds] : m_art) {
            if (bounds.intersects(m_band))
                nodes.push_back(node);
        }
        m_document.select([&](Selection &selection) { selection.pickNodes(m_document.project(), nodes); });
    }

    void click(const Pointer &pointer) override
    {
        if (!pointer.shift() && !pointer.control())
            m_document.select([this](Selection &selection) { selection.pickNode(m_document.project(), {}); });
    }

    void cancel() override
    {
        m_document.select([this](Selection &selection) { selection = m_before; });
    }
    void paint(QPainter &painter) const override { paintRubberBand(painter, m_band); }

private:
    Document &m_document;
    Selection m_before;
    std::vector<std::pair<NodeId, QRectF>> m_art;
    QRectF m_band;
};

} // namespace

NodeId StagePicker::unlockedNodeOf(const DrawItem &item) const
{
    const Project &project = m_workspace.document.project();
    const NodeId node = findByName(project.nodes, item.node)->id;
    return edit::isLocked(project, node) ? NodeId{} : node;
}

NodeId StagePicker::topmostAt(QPointF at, const std::set<NodeId> &ignored) const
{
    const QPointF inScene = m_view.inverted().map(at);
    for (const DrawItem &item : std::views::reverse(m_list.items())) {
        if (const NodeId node = covers(item, inScene, m_workspace.document) ? unlockedNodeOf(item) : NodeId{};
            node && !ignored.contains(node))
            return node;
    }
    return {};
}

NodeId StagePicker::selectedAt(QPointF at) const
{
    const Document &document = m_workspace.document;
    for (const NodeId node : document.selection().nodes()) {
        const auto gizmo = Gizmo::of(m_workspace, m_view, node);
        if (gizmo && gizmo->corners.containsPoint(at, Qt::OddEvenFill) && !edit::isLocked(document.project(), node))
            return node;
    }
    return {};
}

NodeId StagePicker::clickedAt(QPointF at) const
{
    // Inside its box, a selected node is picked before what lies behind it.
    const std::vector<Node> &nodes = m_workspace.document.project().nodes;
    const NodeId selected = selectedAt(at);
    const NodeId hit = topmostAt(at);
    const auto depthOf = [&](NodeId id) {
        const Node &node = edit::partOf(nodes, id);
        return std::pair(m_workspace.transport.pose().details(node.name).drawOrder, &node);
    };
    const bool isBehind = selected && hit && depthOf(hit) < depthOf(selected)
                          && !isLayerPart(m_workspace.document.project(), hit)
                          && !m_workspace.document.selection().hasNode(hit)
                          && !edit::subtreeOf(m_workspace.document.project(), selected).contains(hit);
    return !hit || isBehind ? selected : hit;
}

void StagePicker::pickUnlessSelected(QPointF at) const
{
    Document &document = m_workspace.document;
    if (const NodeId node = clickedAt(at); !node || !document.selection().hasNode(node))
        document.select([&](Selection &selection) { selection.pickNode(document.project(), node); });
}

std::unique_ptr<Gesture> StagePicker::press(const Pointer &pointer) const
{
    Document &document = m_workspace.document;
    const NodeId node = clickedAt(pointer.at);
    if (!node) {
        std::vector<std::pair<NodeId, QRectF>> art;
        for (const DrawItem &item : m_list.items()) {
            if (const NodeId own = unlockedNodeOf(item))
                art.emplace_back(
                    own, (toQTransform(item.transform) * m_view).mapRect(QRectF(0, 0, item.size.x, item.size.y)));
        }
        return std::make_unique<BoxSelectNodes>(document, std::move(art));
    }
    // The boxes of one character's parts all overlap, so a part is taken by its pixels. A selected group still moves
    // whole.
    const bool isOtherPart = isLayerPart(document.project(), node) && !coversSelected(pointer.at) && document.node()
                             && (document.node()->rest.frame
                                 || !edit::subtreeOf(document.project(), document.selection().node).contains(node));
    const bool holdsSelection = (selectedAt(pointer.at) && !isOtherPart) || document.selection().hasNode(node);
    const bool extends = pointer.shift() || pointer.control();

    // A foot that follows a target is dragged by that, or it would come off its leg. A click still selects the foot.
    const NodeId dragged = holdsSelection ? document.selection().node : node;
    if (const NodeId target = targetMoving(dragged);
        target && !extends && (!holdsSelection || document.selection().otherNodes.empty())) {
        document.select([&](Selection &selection) { selection.pickNode(document.project(), target); });
        return moveNodesGesture(m_workspace, m_view, picking(document, node, false));
    }
    return holdsSelection ? moveNodesGesture(m_workspace, m_view, picking(document, node, extends))
                          : pressOn(node, pointer);
}

std::unique_ptr<Gesture> StagePicker::pressOn(NodeId node, const Pointer &pointer) const
{
    const std::function<void()> pick = picking(m_workspace.document, node, pointer.shift() || pointer.control());
    if (m_workspace.document.selection().hasNode(node))
        return moveNodesGesture(m_workspace, m_view, pick);
    pick();
    return moveNodesGesture(m_workspace, m_view, [] {});
}

bool StagePicker::coversSelected(QPointF at) const
{
    const Document &document = m_workspace.document;
    return std::ranges::any_of(m_list.items(), [&](const DrawItem &item) {
        return covers(item, m_view.inverted().map(at), document) && document.selection().hasNode(unlockedNodeOf(item))
               && unlockedNodeOf(item);
    });
}

bool StagePicker::isLoose(NodeId id) const
{
    const std::vector<Node> &nodes = m_workspace.document.project().nodes;
    const Node *node = findById(nodes, id);
    const Node *parent = node ? findById(nodes, node->parent) : nullptr;
    return node && !(parent && parent->hasArt());
}

bool StagePicker::pickLinkStart(const Pointer &pointer) const
{
    const NodeId node = topmostAt(pointer.at);
    const Selection &selection = m_workspace.document.selection();
    if (node && !selection.hasNode(node) && !(isLoose(selection.node) && coversSelected(pointer.at)))
        picking(m_workspace.document, node, false)();
    return static_cast<bool>(node);
}

NodeId StagePicker::targetMoving(NodeId node) const
{
    const Project &project = m_workspace.document.project();
    const Node *limb = edit::limbEndingIn(project, edit::partOf(project.nodes, node));
    const bool follows =
        limb && limb->reach->bones == 2 && m_workspace.transport.pose().details(limb->name).reachWeight > 0;
    return follows && !edit::isLocked(project, limb->reach->target) ? limb->reach->target : NodeId{};
}

} // namespace fliptween
