#include "app/files/project_watcher.h"

#include "widgets/common/question.h"
#include "widgets/workspace/workspace.h"

#include <QApplication>
#include <QFileInfo>
#include <QWindow>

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
    // The system reports no changes in network folders, or in folders that were replaced whole.
    connect(qApp, &QGuiApplication::focusWindowChanged, this, checkSoon);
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
    if (QApplication::activeModalWidget() || QApplication::activePopupWidget() || document.isPreviewing()
        || document.editJobs().isBusy()) {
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
    compareWithDisk();
}

void ProjectWatcher::compareWithDisk()
{
    Document &document = m_workspace.document;
    const auto work = [this, stored = document.stored()](const Progress &progress) -> Jobs::Finish {
        if (!stored.wasChanged())
            return {};
        return [this, fresh = openProjectFile(stored.path, progress)] { offerReload(fresh, {}); };
    };
    document.editJobs().start({tr("Checking %1").arg(QFileInfo(document.file()).fileName()), work,
                               [this](const QString &cause) { offerReload({}, cause); }});
}

void ProjectWatcher::markUnsaved()
{
    const bool isUnedited = m_isUnedited || !m_workspace.document.isModified();
    m_workspace.document.undoStack().resetClean();
    m_isUnedited = isUnedited;
}

void ProjectWatcher::offerReload(const std::optional<OpenedProject> &fresh, const QString &failure)
{
    using enum QMessageBox::ButtonRole;
    Document &document = m_workspace.document;
    const QString name = QFileInfo(document.file()).fileName();
    if (document.editJobs().has(Jobs::Kind::Save))
        return; // That save will find the change, and ask.
    const auto wantsReload = [&] {
        return ask(m_window, tr("%1 was changed by another program.").arg(name),
                   tr("You have unsaved changes here too. After a reload, Undo brings them back until you close the "
                      "project."),
                   {{tr("Keep Mine"), RejectRole}, {tr("Reload"), ActionRole}})
               == ActionRole;
    };
    if (document.isModified() && !m_window->isActiveWindow()) {
        m_seen.reset(); // A question would take the focus, so it waits for the user to come back.
    } else if (!fresh) {
        markUnsaved(); // The editor's may be the only good copy.
        showMessage(m_window,
                    tr("%1 was changed by another program, and cannot be read. Your work is still here.").arg(name),
                    failure);
    } else if (!document.isModified() || wantsReload()) {
        document.reload(fresh->project, fresh->stored, fresh->images);
        Q_EMIT m_workspace.notice(tr("Reloaded %1, which changed on disk.  Undo brings back what was here.").arg(name));
    }
}

} // namespace fliptween
