#pragma once

#include <QByteArray>
#include <QObject>

class QDockWidget;
class QMainWindow;

namespace fliptween {

class Workspace;

/// Lets one dock fill the window, by its command or a double click on its header, until either comes again.
class PanelFill : public QObject {
    Q_OBJECT
public:
    /// The window has its docks.
    PanelFill(Workspace &workspace, QMainWindow &window);

    /// Brings the other docks back, if they are away.
    void restore();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    /// The dock that holds `inside` fills the window.
    void toggle(QWidget *inside);

    Workspace &m_workspace;
    QMainWindow &m_window;
    /// Empty unless a dock fills the window.
    QByteArray m_layout;
};

} // namespace fliptween
