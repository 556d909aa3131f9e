#include "app/window/export_flow.h"

#include "app/window/export_dialog.h"
#include "widgets/document/workspace.h"

#include <QDir>

namespace fliptween {

ExportFlow::ExportFlow(Workspace &workspace, QWidget *window, std::function<QString()> suggestion)
    : QObject(window), m_workspace(workspace), m_window(window), m_suggestion(std::move(suggestion))
{
    workspace.commands.handle(Command::Export, this, [this] { ask(); });
    workspace.commands.handle(Command::ExportAgain, this, [this] { ask(); });
}

void ExportFlow::ask()
{
    ExportDialog dialog(m_workspace.document, m_suggestion(), m_window);
    if (dialog.exec() == QDialog::Accepted)
        Q_EMIT m_workspace.notice(tr("Exported %1").arg(QDir::toNativeSeparators(dialog.output())));
}

} // namespace fliptween
