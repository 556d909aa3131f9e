#include "widgets/scene/scene_panel.h"

#include "authoring/edit/rig/reaching.h"
#include "authoring/edit/scene/arrange.h"
#include "authoring/edit/scene/nodes.h"
#include "authoring/edit/sprites/frame_uses.h"
#include "authoring/files/text.h"
#include "widgets/common/theme.h"
#include "widgets/workspace/clipboard.h"
#include "widgets/workspace/workspace.h"

#include <ranges>

namespace fliptween {
namespace {

Row rowOf(const Node &node, int depth, bool isTarget)
{
    const char *shape = node.shape && node.shape->kind == ShapeKind::Ellipse ? "ellipse" : "rectangle";
    const char *icon = node.rest.frame ? "sprite" : node.shape ? shape : isTarget ? "target" : "group";
    Row row{node.id.number, qString(node.name), node.copies ? QString("× %1").arg(node.copies->count) : QString(),
            std::min(depth, 8)};
    row.picture = {[icon](QPainter &painter, const QRectF &box) { theme::icon(icon).paint(&painter, box.toRect()); },
                   icon};
    row.isDimmed = !node.rest.isOn(Property::Visible);
    row.switches = {{node.rest.isOn(Property::Visible) ? "eye" : "eye-closed", ScenePanel::tr("Show or hide"),
                     !node.rest.isOn(Property::Visible)},
                    {"lock", ScenePanel::tr("Keep the stage from picking or dragging it"), node.isLocked}};
    return row;
}

NodeId addSprite(Project &project, const Selection &selection)
{
    const Sheet *sheet = findById(project.sheets, selection.sheet);
    if (!sheet || sheet->frames.empty())
        fail(ScenePanel::tr("There are no frames yet. Drop a sprite sheet on the window first."));
    return edit::addSprite(project, selection.frames.empty() ? sheet->frames.front().id : selection.frames.front());
}

} // namespace

ScenePanel::ScenePanel(Workspace &workspace)
    : Panel(tr("Scene")), m_workspace(workspace),
      m_list(new RowList(tr("Nodes"), 28,
                         RowList::Ability::Rename | RowList::Ability::Reorder | RowList::Ability::Nest
                             | RowList::Ability::PickSeveral))
{
    using enum Command;
    const Commands &commands = workspace.commands;
    Document &document = workspace.document;
    auto *menu = new QMenu(this);
    menu->addActions(
        {commands[AddSprite], commands[AddEllipse], commands[AddRectangle], commands[AddGroup], commands[AddArt]});
    QToolButton *add = makeMenuButton({}, tr("Add a node"), menu, Role::Flat);
    add->setIcon(theme::icon("plus"));
    addToHeader({nullptr, add});
    body()->addSpacing(4);
    body()->addWidget(m_list);
    m_list->setAdvice(tr("Drop a sprite sheet on the window, or press + for a plain shape."));
    m_list->setContextMenuPolicy(Qt::ActionsContextMenu);
    for (const Command command :
         {Rename, Copy, Paste, PasteMotion, PasteMirrored, PasteOpposite, Duplicate, GroupNodes, LockNodes, Delete})
        m_list->addAction(commands[command]);

    connect(&document, &Document::changed, this, &ScenePanel::showNodes);
    connect(m_list, &RowList::picked, this, [&document](std::uint32_t id) {
        document.select([&](Selection &selection) { selection.pickNode(document.project(), {id}); });
    });
    connect(m_list, &RowList::renamed, this, [&document](std::uint32_t id, const QString &name) {
        document.apply(tr("Rename Node"), [&](Project &project, Selection &) {
            edit::partOf(project.nodes, NodeId{id}).name = name.toStdString();
        });
    });
    connect(m_list, &RowList::switched, this, [&document](std::uint32_t id, std::size_t index) {
        const bool isLock = index == 1;
        document.apply(isLock ? tr("Lock or Unlock Node") : tr("Show or Hide Node"),
                       [=](Project &project, Selection &) {
                           Node &node = edit::partOf(project.nodes, NodeId{id});
                           bool &isOn = isLock ? node.isLocked : node.rest.isOn(Property::Visible);
                           isOn = !isOn;
                       });
    });
    connect(m_list, &RowList::dropped, this, &ScenePanel::drop);
    handleAdding();
    handleSeveral();
}

void ScenePanel::handleSeveral()
{
    Document &document = m_workspace.document;
    const Commands &commands = m_workspace.commands;
    connect(m_list, &RowList::toggled, this, [&document](std::uint32_t id) {
        document.select([&](Selection &selection) { selection.toggleNode(document.project(), {id}); });
    });
    connect(m_list, &RowList::pickedRange, this, [&document](const std::vector<std::uint32_t> &ids) {
        std::vector<NodeId> nodes;
        std::ranges::transform(ids, std::back_inserter(nodes), [](std::uint32_t id) { return NodeId{id}; });
        document.select([&](Selection &selection) { selection.pickNodes(document.project(), nodes); });
    });
    commands.handle(Command::GroupNodes, this, [this, &document] {
        const auto group = [](Project &project, Selection &selection) {
            selection.pickNode(project, edit::groupNodes(project, selection.nodes()));
        };
        if (document.apply(tr("Group Nodes"), group) && isVisible())
            m_list->renameCurrent();
    });
    commands.handle(Command::LockNodes, this, [&document] {
        document.apply(tr("Lock or Unlock Nodes"),
                       [locks = !document.node()->isLocked](Project &project, const Selection &selection) {
                           for (const NodeId node : selection.nodes())
                               edit::partOf(project.nodes, node).isLocked = locks;
                       });
    });
    connect(&document, &Document::changed, this, [&] {
        for (const Command command : {Command::GroupNodes, Command::LockNodes})
            commands[command]->setEnabled(document.node() != nullptr);
    });
}

void ScenePanel::handleAdding()
{
    const auto adds = [this](Command command, auto make) {
        m_workspace.commands.handle(command, this, [this, make] {
            m_workspace.document.apply(tr("Add Node"), [&](Project &project, Selection &selection) {
                selection.pickNode(project, make(project, selection));
            });
        });
    };
    adds(Command::AddSprite, addSprite);
    adds(Command::AddEllipse,
         [](Project &project, const Selection &) { return edit::addShape(project, ShapeKind::Ellipse); });
    adds(Command::AddRectangle,
         [](Project &project, const Selection &) { return edit::addShape(project, ShapeKind::Rectangle); });
    adds(Command::AddGroup, [](Project &project, const Selection &) { return edit::addNode(project, "node"); });
}

void ScenePanel::showNodes()
{
    const Document &document = m_workspace.document;
    std::set<NodeId> targets;
    for (const Node &node : document.project().nodes) {
        if (node.reach)
            targets.insert(node.reach->target);
    }
    std::vector<Row> rows;
    for (const auto &[node, depth] : edit::treeOrder(document.project()))
        rows.emplace_back(rowOf(*node, depth, targets.contains(node->id))).isSelected =
            document.selection().otherNodes.contains(node->id);
    m_list->setRows(std::move(rows), document.selection().node.number);
}

void ScenePanel::drop(std::uint32_t id, std::uint32_t target, RowList::Drop where)
{
    const auto beside = where == RowList::Drop::Before ? edit::Placement::Before : edit::Placement::After;
    m_workspace.document.apply(tr("Move Node in Scene"), [=](Project &project, const Selection &selection) {
        std::vector<NodeId> moved =
            selection.hasNode({id}) ? edit::outermostOf(project, selection.nodes()) : std::vector{NodeId{id}};
        std::erase(moved, NodeId{target});
        // Each goes right after the target, and so before those that went there already.
        if (where == RowList::Drop::After)
            std::ranges::reverse(moved);
        for (const NodeId node : moved)
            edit::placeNode(project, node, {target}, where == RowList::Drop::Onto ? edit::Placement::Inside : beside);
    });
}

bool ScenePanel::perform(Command command)
{
    Document &document = m_workspace.document;
    if (command == Command::SelectAll && m_list->hasFocus()) {
        std::vector<NodeId> all = document.selection().nodes();
        std::ranges::transform(document.project().nodes, std::back_inserter(all), &Node::id);
        document.select([&](Selection &selection) { selection.pickNodes(document.project(), all); });
        return true;
    }
    if (!document.node())
        return false;
    const std::vector<NodeId> nodes = edit::outermostOf(document.project(), document.selection().nodes());
    if (command == Command::Copy || command == Command::Cut)
        putOnClipboard(m_workspace, edit::copyNodes(document.committed(), document.selection().animation, nodes));
    if (command == Command::Rename) {
        m_list->renameCurrent();
    } else if (command == Command::Delete || command == Command::Cut) {
        QStringList news;
        const auto remove = [&](Project &project, Selection &) {
            edit::addLoss(news, tr("These lost their target, and no longer reach: %1."),
                          edit::removeParts(project, nodes));
        };
        if (document.apply(tr("Delete Node"), remove) && !news.isEmpty())
            Q_EMIT m_workspace.notice(news.front());
    } else if (command == Command::Duplicate) {
        document.apply(tr("Duplicate Node"), [&](Project &project, Selection &selection) {
            std::vector<NodeId> copies;
            std::ranges::transform(nodes, std::back_inserter(copies),
                                   [&](NodeId node) { return edit::duplicateNode(project, node); });
            selection.pickNodes(project, copies);
        });
    } else {
        return command == Command::Copy;
    }
    return true;
}

} // namespace fliptween
