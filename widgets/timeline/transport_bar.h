#pragma once

#include <QWidget>

namespace fliptween {

class Workspace;

/// The buttons and commands that move the playhead.
class TransportBar : public QWidget {
    Q_OBJECT

public:
    explicit TransportBar(Workspace &workspace);

    QMenu *speedMenu() const { return m_speedMenu; }

private:
    void handleCommands();
    QWidget *makeClock();

    Workspace &m_workspace;
    QMenu *m_speedMenu;
};

} // namespace fliptween
