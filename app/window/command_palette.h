#pragma once

#include "app/window/palette_entries.h"
#include "widgets/workspace/commands.h"

#include <QDialog>

class QKeyEvent;
class QLabel;
class QLineEdit;
class QToolButton;

namespace fliptween {

class RowList;
class Workspace;

/// Searches the menus, nodes and animations by name, and changes the shortcuts of commands.
class CommandPalette : public QDialog {
    Q_OBJECT

public:
    /// Shows the palette over the window of `menus`, and runs what is chosen once it has closed.
    static void ask(Workspace &workspace, QMenuBar &menus);

    void accept() override;

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    CommandPalette(Workspace &workspace, QMenuBar &menus);

    /// Null while nothing is found.
    const PaletteEntry *current() const;
    std::optional<Command> currentCommand() const;
    void search();
    /// `hint` replaces the current entry's tip.
    void showRows(const QString &hint = {});
    void takeShortcut(const QKeyEvent &event);
    /// Why the key cannot be a shortcut. Empty if it can.
    QString objectionTo(QKeyCombination key) const;
    void assign(const QList<QKeySequence> &keys);

    Commands &m_commands;
    const QMenuBar &m_menus;
    const std::vector<PaletteEntry> m_entries;
    std::vector<const PaletteEntry *> m_found;
    std::size_t m_current = 0;

    QLineEdit *m_query;
    RowList *m_list;
    QLabel *m_hint;
    /// While it is checked, the next key becomes the current command's shortcut.
    QToolButton *m_change;
    QToolButton *m_remove;
    QToolButton *m_reset;
    QToolButton *m_run;
};

} // namespace fliptween
