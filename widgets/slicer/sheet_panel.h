#pragma once

#include "widgets/common/controls.h"
#include "widgets/document/commands.h"

class QLineEdit;

namespace fliptween {

class ClipStrip;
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
    QWidget *buildGridRows();
    QWidget *buildClipRows();
    void handleCommands();
    void newClip();
    bool editClipEntry(Command command);

    Workspace &m_workspace;
    Fields *m_fields;
    SheetCanvas *m_canvas;
    ClipStrip *m_strip;
    QLineEdit *m_clipName = nullptr;
};

} // namespace fliptween
