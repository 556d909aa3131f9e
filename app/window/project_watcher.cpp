#include "app/window/project_watcher.h"

#include "app/window/question.h"
#include "authoring/files/text.h"
#include "widgets/document/workspace.h"

#include <QApplication>
#include <QDir>

namespace fliptween {

ProjectWatcher::ProjectWatcher(Workspace &workspace, QWidget *window)
    : QObject(window), m_workspace(workspace), m_window(window)
{
    // Git removes a file before it writes the new one.
    m_timer.setInterval(std::chrono::milliseconds(300));
    m_timer.setSingleShot(true);
    const auto checkSoon = [this] {
        if (!m_timer.isActive())
            m_timer.start();
    };
    connect(&m_timer, &QTimer::timeout, this, &ProjectWatcher::check);
    connect(&m_system, &QFileSystemWatcher::fileChanged, this, checkSoon);
    connect(&m_system, &QFileSystemWatcher::directoryChanged, this, checkSoon);
    // Network folders, and folders that were replaced whole, tell nobody.
    connect(qApp, &QGuiApplication::applicationStateChanged, this, checkSoon);
    connect(&workspace.document, &Document::storedChanged, this, [this, checkSoon] {
        m_seen.reset();
        checkSoon();
    });
}

void ProjectWatcher::watch()
{
    // A file that was replaced is no longer watched.
    if (const QStringList watched = m_system.files() + m_system.directories(); !watched.isEmpty())
        m_system.removePaths(watched);
    const QString &file = m_workspace.document.file();
    for (const QString &path : {file, QFileInfo(file).path()}) {
        if (!file.isEmpty() && QFileInfo::exists(path))
            m_system.addPath(path);
    }
}

void ProjectWatcher::check()
{
    Document &document = m_workspace.document;
    if (QApplication::activeModalWidget() || QApplication::activePopupWidget() || document.isPreviewing()) {
        m_timer.start();
        return;
    }
    watch();
    const QFileInfo file(document.file());
    const std::pair now(file.lastModified(), file.size());
    if (document.file().isEmpty() || std::exchange(m_seen, now) == now)
        return;

    if (!file.exists()) {
        document.undoStack().resetClean();
        Q_EMIT document.refused(tr("%1 is gone from its folder. Save to keep it.").arg(file.fileName()));
    } else if (document.stored().wasChanged()
               && (!document.isModified()
                   || ask(m_window, tr("%1 was changed by another program.").arg(file.fileName()),
                          tr("You have unsaved changes here too. After a reload, Undo brings them back."),
                          {{tr("Keep Mine"), QMessageBox::RejectRole}, {tr("Reload"), QMessageBox::ActionRole}})
                          == QMessageBox::ActionRole)) {
        reload();
    }
}

void ProjectWatcher::reload()
{
    Document &document = m_workspace.document;
    const QString name = QFileInfo(document.file()).fileName();
    try {
        document.reload();
        Q_EMIT m_workspace.notice(tr("Reloaded %1, which changed on disk.  Undo brings back what was here.").arg(name));
    } catch (const Error &error) {
        // Such as a merge with conflicts, which leaves the editor's as the only good copy.
        document.undoStack().resetClean();
        ask(m_window, tr("%1 was changed by another program, and cannot be read. Your work is still here.").arg(name),
            qString(error.what()).section('\n', 0, 7), {{tr("OK"), QMessageBox::RejectRole}});
    }
}

} // namespace fliptween
