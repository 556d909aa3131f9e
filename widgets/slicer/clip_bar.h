#pragma once

#include "authoring/actions/clip_actions.h"

#include "widgets/workspace/commands.h"

#include <QWidget>

class QLineEdit;

namespace fliptween {

class Workspace;

/// The selected clip's name, direction and timing, and the commands that make and change clips.
class ClipBar : public QWidget {
    Q_OBJECT

public:
    explicit ClipBar(Workspace &workspace);

    void renameClip();

private:
    void handleCommands();
    /// Of the selected frames, or else of all.
    void newClips(ClipGrouping grouping);

    Workspace &m_workspace;
    QLineEdit *m_clipName = nullptr;
};

} // namespace fliptween
