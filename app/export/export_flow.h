#pragma once

#include "app/export/export_memory.h"

#include <QObject>

#include <functional>

class QMenu;

namespace fliptween {

class LiveExport;
class Workspace;

/// Export, Export Again, Live and installing the Godot add-on, with their dialog and messages.
class ExportFlow : public QObject {
    Q_OBJECT

public:
    /// `suggestion` gives a path, without a suffix, for a project that has not been exported yet.
    ExportFlow(Workspace &workspace, QWidget *window, std::function<QString()> suggestion);

    /// The choice of the exports that Live repeats.
    QMenu *liveMenu() const { return m_liveMenu; }

protected:
    /// Asks before the window closes on an unfinished export.
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void prepare();
    void ask();
    void repeat();
    void goLive();
    void installAddon();
    /// False if it failed, which the user is told.
    bool installAddonIn(const QString &place);
    void start(const ExportChoice &choice);
    void report(const QString &output, const QStringList &warnings);

    Workspace &m_workspace;
    QWidget *m_window;
    std::function<QString()> m_suggestion;
    ExportMemory m_memory;
    LiveExport *m_live;
    QMenu *m_liveMenu;
    /// These stop the user no second time.
    QStringList m_seenWarnings;
    /// Of the latest export. Its job owns it, so it lasts until that ends in any way.
    std::weak_ptr<const QString> m_unfinishedName;
};

} // namespace fliptween
