#include "app/window/edit_router.h"

#include "widgets/workspace/workspace.h"

#include <QAbstractButton>
#include <QApplication>
#include <QKeyEvent>
#include <QLineEdit>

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
        if (now && now->window() == parent() && !targetsAround(now).empty())
            m_lastUsed = now;
    });
    qApp->installEventFilter(this);
    // Keys or events that were just picked are what Delete is meant for, wherever the focus is.
    using Picked = std::pair<edit::KeySet, std::set<MarkerId>>;
    connect(&workspace.document, &Document::changed, this, [this, before = Picked()]() mutable {
        const Picked now(m_workspace.document.selection().keys, m_workspace.document.selection().markers);
        if (std::exchange(before, now) != now && (!now.first.empty() || !now.second.empty()))
            m_lastUsed.clear();
    });

    QUndoStack &stack = workspace.document.undoStack();
    // A cut that is still being worked out was asked for last, so it is the one to undo.
    workspace.commands.handle(Undo, this, [&workspace, &stack] {
        workspace.document.finishPendingEdits();
        stack.undo();
    });
    workspace.commands.handle(Redo, this, [&stack] { stack.redo(); });
    for (const Command command : {Undo, Redo})
        workspace.commands[command]->setData(workspace.commands[command]->text()); // For the list of shortcuts.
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

bool EditRouter::eventFilter(QObject *watched, QEvent *event)
{
    const QEvent::Type type = event->type();
    QWidget *focused = QApplication::focusWidget();
    if (!focused || focused->window() != parent() || QApplication::activePopupWidget())
        return false;
    // After a dialog, Qt would give the focus to the first button, which Space would then press.
    if (type == QEvent::FocusIn && static_cast<QFocusEvent *>(event)->reason() == Qt::ActiveWindowFocusReason
        && qobject_cast<QAbstractButton *>(watched))
        focused->window()->setFocus();
    auto *field = qobject_cast<QLineEdit *>(focused);
    auto *pressed = type == QEvent::MouseButtonPress ? qobject_cast<QWidget *>(watched) : nullptr;
    if (pressed && (pressed == focused || pressed->parent() == focused) && !targetsAround(focused).empty())
        m_lastUsed = focused;

    // What was typed is taken before a click or a shortcut can change what it applies to.
    if (field && ((pressed && !pressed->isAncestorOf(field)) || type == QEvent::Shortcut))
        field->clearFocus();
    if (type != QEvent::ShortcutOverride)
        return false;

    // Undo belongs to the project until something is typed, and Space presses a focused button.
    const auto *key = static_cast<QKeyEvent *>(event);
    const bool undoes =
        field && !field->isModified() && (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo));
    const bool pressesButton = key->key() == Qt::Key_Space && qobject_cast<QAbstractButton *>(focused);
    if (undoes || pressesButton)
        event->setAccepted(pressesButton);
    return undoes || pressesButton;
}

} // namespace fliptween
