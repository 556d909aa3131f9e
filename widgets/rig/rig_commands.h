#pragma once

#include "authoring/edit/rig/restacking.h"

#include <QObject>

namespace fliptween {

class Workspace;

/// Carries out the commands of the Rig menu, and keeps their actions up to date.
class RigCommands : public QObject {
    Q_OBJECT

public:
    RigCommands(Workspace &workspace, QObject *parent);

private:
    void addReach();
    void addSwing();
    void restack(edit::Restacking way);
    void toggleGround();
    void showState();

    Workspace &m_workspace;
};

} // namespace fliptween
