#pragma once

#include "app/export/export_memory.h"
#include "authoring/document/jobs.h"

class QMenu;

namespace fliptween {

class Workspace;

/// While Live is on, repeats the project's live exports after each edit, and each change of its art or sounds.
class LiveExport : public QObject {
    Q_OBJECT

public:
    /// `memory` must outlive it.
    LiveExport(Workspace &workspace, ExportMemory &memory, QObject *parent);

    /// Exports now, and then after each change. Returns false, and does neither, if there is nothing to export.
    bool start();
    /// Gives the menu a check mark for each export that was made of the project.
    void fillMenu(QMenu &menu);
    bool isBusy() const { return m_isOwed || m_jobs.isBusy(); }

private:
    bool isOn() const;
    /// The user's, and the Godot add-on's.
    std::vector<ExportChoice> choices() const;
    void followFile();
    void request();
    void exportAll();
    void report(const QStringList &failures, const QStringList &warnings);

    Workspace &m_workspace;
    ExportMemory &m_memory;
    std::shared_ptr<ExportCache> m_cache;
    /// The document's, and its file, when the last round was asked for.
    std::uint64_t m_revision = 0;
    QString m_file;
    /// Where the add-on reads the project from, if it lies in a Godot project that has one.
    std::optional<QString> m_addonOutput;
    bool m_isOwed = false;
    bool m_hasFailed = false;
    std::optional<QStringList> m_warnings;
    /// Apart from the workspace's, so that a round never waits for a long export, and shows no bar.
    Jobs m_jobs;
};

} // namespace fliptween
