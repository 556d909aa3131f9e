#include "widgets/scene/scene_panel.h"

#include "authoring/edit/scene/arrange.h"
#include "authoring/edit/scene/nodes.h"
#include "authoring/files/text.h"
#include "widgets/common/theme.h"
#include "widgets/workspace/workspace.h"

#include <ranges>

namespace fliptween {
namespace {

Row rowOf(const Node &node, int depth)
{
    const char *shape = node.shape && node.shape->kind == ShapeKind::Ellipse ? "ellipse" : "rectangle";
    const char *icon = node.rest.frame ? "sprite" : node.shape ? shape : "group";
    Row row{node.id.number, qString(node.name), node.copies ? QString("× %1").arg(node.copies->count) : QString(),
            std::min(depth, 8)};
    row.picture = [icon](QPainter &painter, const QRectF &box) { theme::icon(icon).paint(&painter, box.toRect()); };
    row.isDimmed = !node.rest.isOn(Property::Visible);
    row.switches = {{node.rest.isOn(Property::Visible) ? "eye" : "eye-closed", ScenePanel::tr("Show or hide"),
                     !node.rest.isOn(Property::Visible)}};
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
      m_list(
          new RowList(tr("Nodes"), 28, RowList::Ability::Rename | RowList::Ability::Reorder | RowList::Ability::Nest))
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
    m_list->addActions({commands[Rename], commands[Duplicate], commands[Delete]});

    connect(&document, &Document::changed, this, &ScenePanel::showNodes);
    connect(m_list, &RowList::picked, this, [&document](std::uint32_t id) {
        document.select([&](Selection &selection) { selection.pickNode(document.project(), {id}); });
    });
    connect(m_list, &RowList::renamed, this, [&document](std::uint32_t id, const QString &name) {
        document.apply(tr("Rename Node"), [&](Project &project, Selection &) {
            edit::partOf(project.nodes, NodeId{id}).name = name.toStdString();
        });
    });
    connect(m_list, &RowList::switched, this, [&document](std::uint32_t id) {
        document.apply(tr("Show or Hide Node"), [id](Project &project, Selection &) {
            bool &visible = edit::partOf(project.nodes, NodeId{id}).rest.isOn(Property::Visible);
            visible = !visible;
        });
    });
    connect(m_list, &RowList::dropped, this, &ScenePanel::drop);
    handleAdding();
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
    std::map<NodeId, std::vector<const Node *>> children;
    for (const Node &node : m_workspace.document.project().nodes)
        children[node.parent].push_back(&node);
    std::vector<Row> rows;
    std::vector<std::pair<const Node *, int>> waiting;
    const auto queueChildren = [&](NodeId parent, int depth) {
        for (const Node *child : std::views::reverse(children[parent]))
            waiting.emplace_back(child, depth);
    };
    for (queueChildren({}, 0); !waiting.empty();) {
        const auto [node, depth] = waiting.back();
        waiting.pop_back();
        rows.push_back(rowOf(*node, depth));
        queueChildren(node->id, depth + 1);
    }
    m_list->setRows(std::move(rows), m_workspace.document.selection().node.number);
}

void ScenePanel::drop(std::uint32_t id, std::uint32_t target, RowList::Drop where)
{
    const auto beside = where == RowList::Drop::Before ? edit::Placement::Before : edit::Placement::After;
    m_workspace.document.apply(tr("Move Node in Scene"), [=](Project &project, Selection &) {
        edit::placeNode(project, {id}, {target}, where == RowList::Drop::Onto ? edit::Placement::Inside : beside);
    });
}

bool ScenePanel::perform(Command command)
{
    Document &document = m_workspace.document;
    if (!document.node())
        return false;
    if (command == Command::Rename) {
        m_list->renameCurrent();
    } else if (command == Command::Delete) {
        document.apply(tr("Delete Node"),
                       [](Project &project, const Selection &selection) { edit::removeNode(project, selection.node); });
    } else if (command == Command::Duplicate) {
        document.apply(tr("Duplicate Node"), [](Project &project, Selection &selection) {
            selection.pickNode(project, edit::duplicateNode(project, selection.node));
        });
    } else {
        return false;
    }
    return true;
}

} // namespace fliptween
