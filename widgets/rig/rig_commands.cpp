#include "widgets/rig/rig_commands.h"

#include "authoring/edit/names.h"
#include "authoring/edit/rig/bones.h"
#include "authoring/edit/rig/reaching.h"
#include "authoring/edit/rig/swinging.h"
#include "authoring/edit/sprites/frame_uses.h"
#include "authoring/edit/tree.h"
#include "authoring/files/text.h"
#include "authoring/render/paint.h"
#include "fliptween/draw_list.h"
#include "widgets/workspace/workspace.h"

namespace fliptween {

RigCommands::RigCommands(Workspace &workspace, QObject *parent) : QObject(parent), m_workspace(workspace)
{
    using enum Command;
    const Commands &commands = workspace.commands;
    Document &document = workspace.document;
    commands.handle(AddReach, this, [this] { addReach(); });
    commands.handle(AddSwing, this, [this] { addSwing(); });
    commands.handle(BringForward, this, [this] { restack(edit::Restacking::Forward); });
    commands.handle(SendBack, this, [this] { restack(edit::Restacking::Back); });
    commands.handle(GroundLine, this, [this] { toggleGround(); });
    commands.handle(FlipBend, this, [&document] {
        document.apply(tr("Flip Bend"), [](Project &project, const Selection &selection) {
            Bend &bend = edit::partOf(project.nodes, edit::limbOf(project, selection.node)->id).reach->bend;
            bend = bend == Bend::Clockwise ? Bend::CounterClockwise : Bend::Clockwise;
        });
    });
    commands.handle(RemoveReach, this, [&document] {
        document.apply(tr("Remove Reach"), [](Project &project, const Selection &selection) {
            edit::removeReach(project, edit::limbOf(project, selection.node)->id);
        });
    });
    commands.handle(RemoveSwing, this, [&document] {
        document.apply(tr("Remove Swing"), [](Project &project, const Selection &selection) {
            for (const NodeId node : edit::subtreesOf(project, selection.nodes()))
                edit::partOf(project.nodes, node).swing.reset();
        });
    });

    // Links belong to the rest pose.
    commands.watch({LinkTool}, this, [&commands](bool on) { commands[Setup]->setChecked(on || commands.isOn(Setup)); });
    commands.watch({Setup}, this,
                   [&commands](bool on) { commands[LinkTool]->setChecked(on && commands.isOn(LinkTool)); });
    connect(&document, &Document::changed, this, &RigCommands::showState);
}

void RigCommands::showState()
{
    using enum Command;
    const Commands &commands = m_workspace.commands;
    const Document &document = m_workspace.document;
    const Node *limb = edit::limbOf(document.project(), document.selection().node);
    for (const Command command : {AddReach, AddSwing, BringForward, SendBack})
        commands[command]->setEnabled(document.node() != nullptr);
    commands[RemoveReach]->setEnabled(limb != nullptr);
    commands[FlipBend]->setEnabled(limb && limb->reach->bones == 2);
    commands[RemoveSwing]->setEnabled(document.node() && document.node()->swing);
    commands[GroundLine]->setChecked(document.project().ground.has_value());
}

void RigCommands::addReach()
{
    m_workspace.transport.setPlaying(false);
    std::vector<std::string> turnedOffIn;
    const auto add = [&](Project &project, Selection &selection) {
        std::vector<NodeId> targets;
        for (const NodeId node : selection.nodes()) {
            if (edit::limbOf(project, node))
                fail(tr("“%1” is part of a limb that has a target already.")
                         .arg(qString(edit::partOf(project.nodes, node).name)));
            const edit::AddedReach added = edit::addReach(project, m_workspace.moment(node));
            targets.push_back(added.target);
            std::ranges::copy(added.turnedOffIn, std::back_inserter(turnedOffIn));
        }
        selection.pickNodes(project, targets);
    };
    if (!m_workspace.document.apply(tr("Add Reach"), add))
        return;
    QStringList news{tr("Drag the ring, and the limb follows.")};
    if (const Project &project = m_workspace.document.project();
        !edit::childrenOf(project, m_workspace.document.selection().node).empty())
        news << tr("The “aim” under it keeps the end of the limb level.");
    edit::addLoss(news, tr("Its reachWeight is 0 in the animations that moved it already: %1."), turnedOffIn);
    Q_EMIT m_workspace.notice(news.join("  "));
}

void RigCommands::addSwing()
{
    std::size_t count = 0;
    const auto add = [&](Project &project, const Selection &selection) {
        for (const NodeId node : edit::outermostOf(project, selection.nodes()))
            count += edit::addSwing(project, node);
    };
    if (m_workspace.document.apply(tr("Add Swing"), add)) {
        Q_EMIT m_workspace.notice((count == 1 ? tr("It now trails") : tr("%1 parts now trail").arg(count))
                                  + tr(" behind the motion above.  The sliders are in the inspector's Motion tab."));
    }
}

void RigCommands::restack(edit::Restacking way)
{
    m_workspace.transport.setPlaying(false);
    const bool isBack = way == edit::Restacking::Back;
    edit::Restacked moved;
    const auto move = [&](Project &project, const Selection &) {
        moved = edit::restack(project, m_workspace.moment(), way);
    };
    const Document &document = m_workspace.document;
    if (!m_workspace.document.apply(isBack ? tr("Send Back") : tr("Bring Forward"), move))
        return;
    const QString where =
        (isBack ? tr("“%1” is behind “%2”") : tr("“%1” is in front of “%2”"))
            .arg(qString(document.node()->name), qString(edit::partOf(document.project().nodes, moved.passed).name));
    QStringList news{where
                     + (m_workspace.moment().animation ? tr(" from the playhead on.") : tr(" in the rest pose."))};
    edit::addLoss(news, tr("To keep the rest in place, the order of these changed: %1."), moved.others);
    Q_EMIT m_workspace.notice(news.join("  "));
}

void RigCommands::toggleGround()
{
    // Under the lowest art, where the feet are.
    DrawList list;
    list.build(Pose(m_workspace.document.scene()));
    QRectF art;
    for (const DrawItem &item : list.items())
        art |= toQTransform(item.transform).mapRect(QRectF(0, 0, item.size.x, item.size.y));
    m_workspace.document.apply(tr("Ground Line"), [&](Project &project, const Selection &) {
        project.ground = project.ground ? std::nullopt : std::optional(std::round(art.bottom()) + 0.0);
    });
    showState();
}

} // namespace fliptween
