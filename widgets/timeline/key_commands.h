#pragma once

#include "authoring/actions/key_actions.h"
#include "widgets/workspace/commands.h"

namespace fliptween {

class KeyCanvas;
class Workspace;

/// The commands on the selected keys, events and track.
class KeyCommands : public QObject, public EditTarget {
    Q_OBJECT

public:
    /// `curves` says how far a nudge of one pixel is.
    KeyCommands(Workspace &workspace, KeyCanvas &curves);

    bool perform(Command command) override;

private:
    void enable();
    void addKey();
    void keyPose();
    void jumpToKey(double direction);
    void nudgeTime(double frames);
    void nudgeValue(double direction);
    void selectAll();
    void warnOfLateEvents();
    void remove();
    void duplicate();
    void paste();
    void copyCss();
    void convertToKeys();

    Workspace &m_workspace;
    KeyCanvas &m_curves;
    KeyNudger m_nudger;
};

} // namespace fliptween
