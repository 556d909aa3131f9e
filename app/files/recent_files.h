#pragma once

#include <QStringList>

#include <functional>

class QMenu;

namespace fliptween {

/// For the menu of recent projects.
void rememberProject(const QString &file);
/// A project or art, whose folder the file dialogs then start in.
void rememberOpened(const QString &file);
/// The file last opened, and then the recent projects.
QStringList rememberedFiles();

void fillRecentMenu(QMenu &menu, const std::function<void(const QString &)> &open);

} // namespace fliptween
