#include "app/files/recent_files.h"

#include <QDir>
#include <QMenu>
#include <QSettings>

namespace fliptween {
namespace {

constexpr int mostRecent = 10;
constexpr auto recentKey = "recentFiles";
constexpr auto lastOpenedKey = "lastOpened";

} // namespace

void rememberProject(const QString &file)
{
    QSettings settings;
    QStringList recent = settings.value(recentKey).toStringList();
    recent.removeAll(file);
    recent.prepend(file);
    settings.setValue(recentKey, recent.mid(0, mostRecent));
}

void rememberOpened(const QString &file)
{
    QSettings().setValue(lastOpenedKey, QFileInfo(file).absoluteFilePath());
}

QStringList rememberedFiles()
{
    return QSettings().value(lastOpenedKey).toStringList() + QSettings().value(recentKey).toStringList();
}

void fillRecentMenu(QMenu &menu, const std::function<void(const QString &)> &open)
{
    menu.clear();
    for (const QString &file : QSettings().value(recentKey).toStringList())
        menu.addAction(QDir::toNativeSeparators(file).replace('&', "&&"), &menu, [open, file] { open(file); });
    if (menu.isEmpty())
        menu.addAction(QMenu::tr("No recent projects"))->setEnabled(false);
}

} // namespace fliptween
