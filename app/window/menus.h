#pragma once

#include <QList>

class QAction;
class QMainWindow;
class QMenu;

namespace fliptween {

class Commands;
class FileFlows;

struct MenuParts {
    FileFlows &files;
    /// The timeline's own submenus, and the actions that show the docks.
    QList<QMenu *> animation;
    QList<QAction *> panels;
    QMenu *liveExports;
};

/// Gives every command its entry in the window's menu bar.
void buildMenus(QMainWindow &window, const Commands &commands, const MenuParts &parts);

} // namespace fliptween
