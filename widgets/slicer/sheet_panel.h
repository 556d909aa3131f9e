#pragma once

#include "widgets/common/controls.h"
#include "widgets/document/commands.h"

namespace fliptween {

class ClipBar;
class Fields;
class SheetCanvas;
class Workspace;

/// Cuts the selected sheet into frames, and frames into clips.
class SheetPanel : public Panel, public EditTarget {
    Q_OBJECT

public:
    explicit SheetPanel(Workspace &workspace);

    bool perform(Command command) override;

private:
    void buildHeader();

    Workspace &m_workspace;
    Fields *m_fields;
    SheetCanvas *m_canvas;
    ClipBar *m_clipBar;
};

} // namespace fliptween
