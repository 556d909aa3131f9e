#pragma once

#include "authoring/actions/marking.h"
#include "widgets/common/controls.h"
#include "widgets/workspace/commands.h"

namespace fliptween {

class ClipBar;
class CutBar;
class Fields;
class FrameCanvas;
class MarkBar;
class SheetCanvas;
class Workspace;

/// Three tabs: the selected sheet is cut into frames, frames make clips, and frames get their marks.
class SheetPanel : public Panel, public EditTarget {
    Q_OBJECT

public:
    explicit SheetPanel(Workspace &workspace);

    bool perform(Command command) override;

private:
    void buildHeader();
    void buildBody();
    void handleCommands();

    Workspace &m_workspace;
    Marking m_marking;
    Fields *m_fields;
    SheetCanvas *m_sheetCanvas;
    FrameCanvas *m_frameCanvas;
    CutBar *m_cutBar;
    ClipBar *m_clipBar;
    MarkBar *m_markBar;
};

} // namespace fliptween
