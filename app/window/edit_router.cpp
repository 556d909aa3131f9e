#include "app/window/edit_router.h"

#include "widgets/document/workspace.h"

#include <QAbstractButton>
#include <QApplication>
#include <QKeyEvent>

namespace fliptween {
namespace {

/// The panels that hold a widget, innermost first.
std::vector<EditTarget *> targetsAround(QWidget *widget)
{
    std::vector<EditTarget *> targets;
    for (; widget; widget = widget->parentWidget()) {
        if (auto *target = dynamic_cast<EditTarget *>(widget))
            targets.push_back(target);
    }
    return targets;
}

} // namespace

EditRouter::EditRouter(Workspace &workspace, QWidget *window, EditTarget &timeline, EditTarget &stage,
                       EditTarget &scene)
    : QObject(window), m_workspace(workspace), m_timeline(timeline), m_stage(stage), m_scene(scene)
{
    using enum Command;
    for (const Command command : {Cut, Copy, Paste, Duplicate, Delete, Rename, SelectAll, FitSelection, FitAll})
        workspace.commands.handle(command, this, [this, command] { route(command); });
    connect(qApp, &QApplication::focusChanged, this, [this](QWidget *, QWidget *now) {
        if (!targetsAround(now).empty())
            m_lastUsed = now;
    });
    window->installEventFilter(this);

    QUndoStack &stack = workspace.document.undoStack();
    workspace.commands.handle(Undo, this, [&stack] { stack.undo(); });
    workspace.commands.handle(Redo, this, [&stack] { stack.redo(); });
    connect(&stack, &QUndoStack::indexChanged, this, &EditRouter::showUndoSteps);
    showUndoSteps();
}

void EditRouter::showUndoSteps()
{
    const QUndoStack &stack = m_workspace.document.undoStack();
    const Commands &commands = m_workspace.commands;
    commands[Command::Undo]->setEnabled(stack.canUndo());
    commands[Command::Redo]->setEnabled(stack.canRedo());
    commands[Command::Undo]->setText(tr("&Undo %1").arg(stack.undoText()).trimmed());
    commands[Command::Redo]->setText(tr("&Redo %1").arg(stack.redoText()).trimmed());
}

void EditRouter::route(Command command)
{
    std::vector<EditTarget *> targets = targetsAround(m_lastUsed);
    if (std::ranges::count(targets, &m_stage) > 0)
        targets.push_back(&m_scene);
    targets.push_back(&m_timeline);
    if (std::ranges::none_of(targets, [command](EditTarget *target) { return target->perform(command); }))
        Q_EMIT m_workspace.notice(tr("Select something first."));
}

bool EditRouter::eventFilter(QObject * /*watched*/, QEvent *event)
{
    // Space presses a button that was reached with Tab, rather than starting playback.
    const bool pressesButton = event->type() == QEvent::ShortcutOverride
                               && static_cast<QKeyEvent *>(event)->key() == Qt::Key_Space
                               && qobject_cast<QAbstractButton *>(QApplication::focusWidget());
    if (pressesButton)
        event->accept();
    return pressesButton;
}

} // namespace fliptween
