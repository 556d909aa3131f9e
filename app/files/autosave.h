#pragma once

#include <QThreadPool>
#include <QTimer>

#include <memory>

namespace fliptween {

class FileFlows;
class RecoverySlot;
class SaveFlow;
class Workspace;

/// Keeps a copy of unsaved work, and offers those that crashes left behind.
class Autosave : public QObject {
    Q_OBJECT

public:
    Autosave(Workspace &workspace, const SaveFlow &saving, FileFlows &files, QWidget *window);
    /// Removes its copy: by now the user has saved or discarded the work.
    ~Autosave() override;

    /// Asks about each, the newest first, until one is restored. False if there is none.
    bool offerAbandoned();

private:
    void noteChange();
    void write();
    void noteFailure(const QString &cause);
    bool offer(std::unique_ptr<RecoverySlot> &slot);

    Workspace &m_workspace;
    const SaveFlow &m_saving;
    FileFlows &m_files;
    QWidget *m_window;
    QTimer m_timer;
    /// Used only on the writer's thread, or while that is idle.
    std::unique_ptr<RecoverySlot> m_slot;
    QThreadPool m_writer;
};

} // namespace fliptween
