#pragma once

#include "authoring/document/saving.h"

#include <QDateTime>
#include <QFileSystemWatcher>
#include <QTimer>

namespace fliptween {

class Workspace;

/// Notices when another program changes the open project's file, and reloads it or asks.
class ProjectWatcher : public QObject {
    Q_OBJECT

public:
    ProjectWatcher(Workspace &workspace, QWidget *window);

private:
    void watch();
    void check();
    /// Hashes the file off the window's thread, and reads it if it has changed.
    void compareWithDisk();
    /// `fresh` is absent if the changed file cannot be read, and then `failure` says why.
    void offerReload(const std::optional<OpenedProject> &fresh, const QString &failure);
    void markUnsaved();

    Workspace &m_workspace;
    QWidget *m_window;
    QFileSystemWatcher m_system;
    QTimer m_timer;
    /// Of the file when it was last looked at, so that each change is dealt with once.
    std::optional<std::pair<QDateTime, qint64>> m_seen;
    /// Whether the project counts as unsaved only because its file is gone or damaged.
    bool m_isUnedited = false;
};

} // namespace fliptween
