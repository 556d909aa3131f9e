#pragma once

#include "widgets/common/controls.h"
#include "widgets/workspace/commands.h"

namespace fliptween {

class StageCanvas;
class Workspace;

class StagePanel : public Panel, public EditTarget {
    Q_OBJECT

public:
    explicit StagePanel(Workspace &workspace);

    bool perform(Command command) override;

private:
    QToolButton *makeZoomButton();
    QWidget *makeRateButton();
    QWidget *makeInteractBar();
    void showTriggers();

    Workspace &m_workspace;
    StageCanvas *m_canvas;
    QHBoxLayout *m_triggers = nullptr;
    std::vector<std::string> m_triggerNames;
};

} // namespace fliptween
