#include "app/window/panel_fill.h"

#include "widgets/workspace/workspace.h"

#include <QDockWidget>
#include <QEvent>
#include <QMainWindow>

namespace fliptween {

namespace {

QDockWidget *dockAround(QWidget *widget)
{
    while (widget && !qobject_cast<QDockWidget *>(widget))
        widget = widget->parentWidget();
    return static_cast<QDockWidget *>(widget);
}

} // namespace

PanelFill::PanelFill(Workspace &workspace, QMainWindow &window)
    : QObject(&window), m_workspace(workspace), m_window(window)
{
    for (const QDockWidget *dock : window.findChildren<QDockWidget *>())
        dock->titleBarWidget()->installEventFilter(this);
    workspace.commands.handle(Command::FillWindow, this, [this] {
        const auto docks = m_window.findChildren<QDockWidget *>();
        const auto pointed = std::ranges::find_if(
            docks, [](const QDockWidget *dock) { return dock->isVisible() && dock->underMouse(); });
        toggle(pointed == docks.end() ? m_window.focusWidget() : *pointed);
    });
}

void PanelFill::restore()
{
    if (!m_layout.isEmpty())
        m_window.restoreState(std::exchange(m_layout, {}));
}

void PanelFill::toggle(QWidget *inside)
{
    const QDockWidget *chosen = dockAround(inside);
    if (!m_layout.isEmpty()) {
        restore();
    } else if (chosen) {
        m_layout = m_window.saveState();
        for (QDockWidget *dock : m_window.findChildren<QDockWidget *>())
            dock->setVisible(dock == chosen);
        Q_EMIT m_workspace.notice(tr("The same key, or a double click on the header, brings the other panels back."));
    } else {
        Q_EMIT m_workspace.notice(tr("Point at the panel that should fill the window."));
    }
}

bool PanelFill::eventFilter(QObject *watched, QEvent *event)
{
    if (event->type() != QEvent::MouseButtonDblClick)
        return false;
    toggle(static_cast<QWidget *>(watched));
    return true;
}

} // namespace fliptween
