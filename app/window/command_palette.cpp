#include "app/window/command_palette.h"

#include "widgets/common/controls.h"
#include "widgets/common/row_list.h"
#include "widgets/workspace/keymap.h"
#include "widgets/workspace/workspace.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QMenuBar>

namespace fliptween {
namespace {

/// More than the menus have. A project with thousands of nodes needs a narrower search.
constexpr std::size_t mostPaletteRows = 300;

QString shortcutsText(const QAction &action)
{
    QStringList keys;
    for (const QKeySequence &key : action.shortcuts())
        keys << key.toString(QKeySequence::NativeText);
    return keys.join(CommandPalette::tr(" or "));
}

bool isModifierKey(int key)
{
    return QList<int>{Qt::Key_Shift, Qt::Key_Control,  Qt::Key_Alt,     Qt::Key_AltGr,
                      Qt::Key_Meta,  Qt::Key_CapsLock, Qt::Key_unknown, 0}
        .contains(key);
}

} // namespace

void CommandPalette::ask(Workspace &workspace, QMenuBar &menus)
{
    std::function<void()> chosen;
    if (CommandPalette dialog(workspace, menus); dialog.exec() == Accepted)
        chosen = dialog.current()->run;
    if (chosen)
        chosen();
}

CommandPalette::CommandPalette(Workspace &workspace, QMenuBar &menus)
    : QDialog(menus.window()), m_commands(workspace.commands), m_menus(menus),
      m_entries(paletteEntries(menus, workspace.document)), m_query(new QLineEdit),
      m_list(new RowList(tr("Found"), 28, {})), m_hint(new ElidedLabel),
      m_change(makeButton(tr("Change shortcut"), tr("Press this, and then the keys that should run the command"))),
      m_remove(makeButton(tr("No shortcut"), tr("Take the command's shortcut away"))),
      m_reset(makeButton(tr("Default"), tr("Give the command the shortcut that it came with"))),
      m_run(makeButton(tr("Go"), tr("Run the command, or select the node or animation  (Enter)"), Role::Primary))
{
    setWindowTitle(tr("Find Command"));
    m_query->setAccessibleName(tr("Search"));
    m_query->setPlaceholderText(tr("Search commands, nodes and animations"));
    m_query->installEventFilter(this);
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->setAdvice(tr("Nothing has all these words."));
    m_hint->setAccessibleName(tr("Hint"));
    m_change->setCheckable(true);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins(12, 12, 12, 12);
    column->setSpacing(8);
    column->addWidget(m_query);
    column->addWidget(m_list, 1);
    column->addWidget(m_hint);
    column->addLayout(makeRow({m_change, m_remove, m_reset, nullptr, m_run}));
    resize(560, 440);

    connect(m_query, &QLineEdit::textChanged, this, &CommandPalette::search);
    connect(m_list, &RowList::picked, this, [this](std::uint32_t id) {
        m_current = id == 0 ? m_current : id - 1;
        m_change->setChecked(false);
        showRows();
    });
    connect(m_list, &RowList::opened, this, &CommandPalette::accept);
    connect(m_run, &QToolButton::clicked, this, &CommandPalette::accept);
    connect(m_change, &QToolButton::clicked, this, [this](bool isListening) {
        m_query->setFocus();
        showRows(isListening ? tr("Press the keys for %1, or Escape to keep it as it is.").arg(current()->title)
                             : QString());
    });
    connect(m_remove, &QToolButton::clicked, this, [this] { assign({}); });
    connect(m_reset, &QToolButton::clicked, this, [this] {
        if (const std::optional<Command> command = currentCommand())
            assign(m_commands.defaultShortcuts(*command));
    });
    search();
    m_query->setFocus();
}

const PaletteEntry *CommandPalette::current() const
{
    return m_current < m_found.size() ? m_found[m_current] : nullptr;
}

std::optional<Command> CommandPalette::currentCommand() const
{
    return current() ? m_commands.commandOf(current()->action) : std::nullopt;
}

void CommandPalette::accept()
{
    if (current() && current()->isEnabled())
        QDialog::accept();
}

void CommandPalette::search()
{
    m_found = findEntries(m_entries, m_query->text());
    m_found.resize(std::min(m_found.size(), mostPaletteRows));
    m_current = 0;
    m_change->setChecked(false);
    showRows();
    m_list->scrollToTop();
}

void CommandPalette::showRows(const QString &hint)
{
    std::vector<Row> rows;
    rows.reserve(m_found.size());
    for (const PaletteEntry *entry : m_found) {
        const QString keys = entry->action ? shortcutsText(*entry->action) : QString();
        rows.push_back({.id = static_cast<std::uint32_t>(rows.size() + 1),
                        .text = entry->action && entry->action->isChecked() ? entry->title + "  ✓" : entry->title,
                        .detail = keys.isEmpty() ? entry->place : keys + "  ·  " + entry->place,
                        .isDimmed = !entry->isEnabled()});
    }
    m_list->setRows(std::move(rows), static_cast<std::uint32_t>(m_current + 1));

    const std::optional<Command> command = currentCommand();
    const QList<QKeySequence> keys = command ? m_commands[*command]->shortcuts() : QList<QKeySequence>();
    m_change->setEnabled(command.has_value());
    m_remove->setEnabled(!keys.isEmpty());
    m_reset->setEnabled(command && keys != m_commands.defaultShortcuts(*command));
    m_run->setEnabled(current() && current()->isEnabled());
    const QString tip = current() && !current()->isEnabled() ? tr("There is nothing for it to act on now.")
                        : command                            ? m_commands.tipOf(*command)
                                                             : QString();
    m_hint->setText(hint.isEmpty() ? tip : hint);
}

bool CommandPalette::eventFilter(QObject * /*watched*/, QEvent *event)
{
    if (event->type() != QEvent::KeyPress)
        return false;
    const auto &press = static_cast<const QKeyEvent &>(*event);
    if (m_change->isChecked()) {
        takeShortcut(press);
    } else if (press.key() == Qt::Key_Return || press.key() == Qt::Key_Enter) {
        accept();
    } else if (!m_found.empty() && (press.key() == Qt::Key_Down || press.key() == Qt::Key_Up)) {
        m_current = (m_current + (press.key() == Qt::Key_Down ? 1 : m_found.size() - 1)) % m_found.size();
        showRows();
    } else {
        return false;
    }
    return true;
}

void CommandPalette::takeShortcut(const QKeyEvent &event)
{
    if (isModifierKey(event.key()))
        return;
    const QKeyCombination key(event.modifiers() & ~(Qt::KeypadModifier | Qt::GroupSwitchModifier),
                              static_cast<Qt::Key>(event.key()));
    if (key.key() == Qt::Key_Escape) {
        m_change->setChecked(false);
        showRows();
    } else if (const QString objection = objectionTo(key); !objection.isEmpty()) {
        showRows(tr("%1 %2. Press other keys.").arg(QKeySequence(key).toString(QKeySequence::NativeText), objection));
    } else {
        assign({QKeySequence(key)});
    }
}

QString CommandPalette::objectionTo(QKeyCombination key) const
{
    const bool isBare = (key.keyboardModifiers() & ~Qt::ShiftModifier) == Qt::NoModifier;
    const QList<Qt::Key> navigating{Qt::Key_Tab,  Qt::Key_Backtab, Qt::Key_Return, Qt::Key_Enter,
                                    Qt::Key_Left, Qt::Key_Right,   Qt::Key_Up,     Qt::Key_Down};
    // A command that works only in the timeline may have these.
    if (isBare && navigating.contains(key.key()) && current()->action->shortcutContext() != Qt::WidgetShortcut)
        return tr("is needed in lists and fields");
    const auto opens = [key](const QAction *menu) { return QKeySequence::mnemonic(menu->text()) == QKeySequence(key); };
    return std::ranges::any_of(m_menus.actions(), opens) ? tr("opens a menu") : QString();
}

void CommandPalette::assign(const QList<QKeySequence> &keys)
{
    m_change->setChecked(false);
    const std::optional<Command> command = currentCommand();
    if (!command)
        return;
    QStringList losers;
    for (const Command loser : assignShortcuts(m_commands, *command, keys))
        losers << m_commands[loser]->text().remove('&');
    showRows(losers.isEmpty() ? QString() : tr("The shortcut was taken from %1.").arg(losers.join(", ")));
}

} // namespace fliptween
