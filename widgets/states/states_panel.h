#pragma once

#include "widgets/common/controls.h"
#include "widgets/scene/animation_pictures.h"
#include "widgets/workspace/commands.h"

namespace fliptween {

class RowList;
class Workspace;

/// The selected machine's states in order of priority, and the project's inputs.
/// While the playground runs, it shows which state plays, and what keeps out each one above it.
class StatesPanel : public Panel, public EditTarget {
    Q_OBJECT

public:
    explicit StatesPanel(Workspace &workspace);

    bool perform(Command command) override;

private:
    QWidget *makeWelcome();
    void connectLists();
    void followDocument();
    void showStates();
    void showInputs();

    Workspace &m_workspace;
    AnimationPictures m_pictures;
    QComboBox *m_machines;
    RowList *m_states;
    RowList *m_inputs;
    QWidget *m_lists;
    QWidget *m_welcome;
};

} // namespace fliptween
