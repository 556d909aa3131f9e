#pragma once

#include <QObject>

#include <functional>

namespace fliptween {

class Workspace;

/// Export and Export Again, with their dialog and messages.
class ExportFlow : public QObject {
    Q_OBJECT

public:
    /// `suggestion` gives a path, without a suffix, for a project that has not been exported yet.
    ExportFlow(Workspace &workspace, QWidget *window, std::function<QString()> suggestion);

private:
    void ask();

    Workspace &m_workspace;
    QWidget *m_window;
    std::function<QString()> m_suggestion;
};

} // namespace fliptween
