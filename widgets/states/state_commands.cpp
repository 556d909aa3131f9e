#include "widgets/states/state_commands.h"

#include "authoring/actions/usual_states.h"
#include "authoring/edit/states/machines.h"
#include "authoring/files/text.h"
#include "widgets/common/question.h"
#include "widgets/workspace/workspace.h"

#include <QMenu>

namespace fliptween {
namespace {

void ensureMachine(Project &project, Selection &selection)
{
    if (project.machines.empty())
        selection.machine = edit::addMachine(project);
}

void addStateFor(Document &document, AnimationId animation)
{
    document.apply(Text::tr("Add State"), [animation](Project &project, Selection &selection) {
        ensureMachine(project, selection);
        selection.pickState(project, edit::addState(project, selection.machine, animation, selection.state));
    });
}

void writeStates(Workspace &workspace, QWidget *owner, Playground::Body body)
{
    Document &document = workspace.document;
    if (const auto &machines = document.project().machines; !machines.empty() && machines.front().states.size() > 1) {
        const QMessageBox::ButtonRole answer =
            ask(owner->window(), Text::tr("Replace the states of “%1”?").arg(qString(machines.front().name)),
                Text::tr("They are written anew from the names of the animations. Undo brings the present ones back."),
                {{Text::tr("Replace"), QMessageBox::AcceptRole}, {Text::tr("Cancel"), QMessageBox::RejectRole}});
        if (answer != QMessageBox::AcceptRole)
            return;
    }
    QStringList leftOut;
    const auto write = [&](Project &project, Selection &selection) {
        leftOut = edit::writeUsualStates(project, body);
        selection.pickState(project, project.machines.front().states.back().id);
    };
    if (!document.apply(body == Playground::Body::Platformer ? Text::tr("Make Platformer") : Text::tr("Make Top-Down"),
                        write))
        return;
    // Afresh, and with the keys on the stage.
    workspace.commands[Command::Interact]->setChecked(false);
    workspace.commands[Command::Interact]->setChecked(true);
    Q_EMIT workspace.notice(
        leftOut.isEmpty()
            ? Text::tr("Every animation has a state.  Play with the arrow keys.")
            : Text::tr("Play with the arrow keys.  These animations have no state yet: %1.").arg(leftOut.join(", ")));
}

} // namespace

void handleStateCommands(Workspace &workspace, QWidget *owner)
{
    using enum Command;
    Document &document = workspace.document;
    const Commands &commands = workspace.commands;
    commands.handle(MakePlatformer, owner,
                    [&workspace, owner] { writeStates(workspace, owner, Playground::Body::Platformer); });
    commands.handle(MakeTopDown, owner,
                    [&workspace, owner] { writeStates(workspace, owner, Playground::Body::TopDown); });
    commands.handle(AddState, owner, [&document] { addStateFor(document, document.selection().animation); });
    commands.handle(AddMachine, owner, [&document] {
        document.apply(Text::tr("Add Machine"), [](Project &project, Selection &selection) {
            selection.pickState(project, edit::partOf(project.machines, edit::addMachine(project)).states.back().id);
        });
    });
    commands.handle(RemoveMachine, owner, [&document] {
        document.apply(Text::tr("Delete Machine"), [](Project &project, const Selection &selection) {
            edit::removeMachine(project, selection.machine);
        });
    });
    const auto addsInput = [&](Command command, InputKind kind, const char *name) {
        commands.handle(command, owner, [&document, kind, name] {
            document.apply(Text::tr("Add Input"), [=](Project &project, Selection &selection) {
                ensureMachine(project, selection);
                selection.pickInput(edit::addInput(project, kind, name));
            });
        });
    };
    addsInput(AddNumber, InputKind::Number, "number");
    addsInput(AddSwitch, InputKind::Switch, "switch");
    addsInput(AddTrigger, InputKind::Trigger, "trigger");
    QObject::connect(&document, &Document::changed, owner,
                     [&] { commands[RemoveMachine]->setEnabled(!document.project().machines.empty()); });
}

void fillWithNewStates(QMenu &menu, Document &document)
{
    menu.clear();
    for (const Animation &animation : document.project().animations)
        menu.addAction(qString(animation.name).replace('&', "&&"), &menu,
                       [&document, id = animation.id] { addStateFor(document, id); });
    menu.addSeparator();
    menu.addAction(Text::tr("One that plays nothing"), &menu, [&document] { addStateFor(document, {}); });
}

} // namespace fliptween
