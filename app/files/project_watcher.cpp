#include "app/files/project_watcher.h"

#include "widgets/common/question.h"
#include "widgets/workspace/workspace.h"

#include <QApplication>
#include <QFileInfo>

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
        m_isUnedited = false;
        checkSoon();
    });
    connect(&workspace.document.undoStack(), &QUndoStack::indexChanged, this, [this] { m_isUnedited = false; });
}

void ProjectWatcher::watch()
{
    // A file that was replaced is no longer watched.
    if (const QStringList watched = m_system.files() + m_system.directories(); !watched.isEmpty())
        m_system.removePaths(watched);
    // The file, its folder, and the one in which that may be renamed or made again.
    QString path = m_workspace.document.file();
    for (int watched = 0; watched < 3 && !path.isEmpty();) {
        watched += QFileInfo::exists(path) && m_system.addPath(path) ? 1 : 0;
        const QString parent = QFileInfo(path).path();
        path = parent == path ? QString() : parent;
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
        markUnsaved();
        Q_EMIT document.refused(tr("%1 is gone from its folder. Save to keep it.").arg(file.fileName()));
        return;
    }
    if (std::exchange(m_isUnedited, false))
        document.undoStack().setClean();
    if (!document.stored().wasChanged())
        return;
    using enum QMessageBox::ButtonRole;
    if (document.isModified() && !m_window->isActiveWindow())
        m_seen.reset(); // A question would take the focus, so it waits for the user to come back.
    else if (!document.isModified()
             || ask(m_window, tr("%1 was changed by another program.").arg(file.fileName()),
                    tr("You have unsaved changes here too. After a reload, Undo brings them back until you close the "
                       "project."),
                    {{tr("Keep Mine"), RejectRole}, {tr("Reload"), ActionRole}})
                    == ActionRole)
        reload();
}

void ProjectWatcher::markUnsaved()
{
    const bool isUnedited = m_isUnedited || !m_workspace.document.isModified();
    m_workspace.document.undoStack().resetClean();
    m_isUnedited = isUnedited;
}

void ProjectWatcher::reload()
{
    const QString name = QFileInfo(m_workspace.document.file()).fileName();
    if (const auto cause = causeOfFailure([this] { m_workspace.document.reload(); })) {
        markUnsaved(); // The editor's may be the only good copy.
        showMessage(m_window,
                    tr("%1 was changed by another program, and cannot be read. Your work is still here.").arg(name),
                    *cause);
    } else {
        Q_EMIT m_workspace.notice(tr("Reloaded %1, which changed on disk.  Undo brings back what was here.").arg(name));
    }
}

} // namespace fliptween
