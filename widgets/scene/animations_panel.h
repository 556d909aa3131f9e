#pragma once

#include "widgets/common/controls.h"
#include "widgets/scene/animation_pictures.h"
#include "widgets/workspace/commands.h"

namespace fliptween {

class RowList;
class Workspace;

class AnimationsPanel : public Panel, public EditTarget {
    Q_OBJECT

public:
    explicit AnimationsPanel(Workspace &workspace);

    bool perform(Command command) override;

private:
    void showAnimations();
    /// Lets rows be dropped on whatever is an `AnimationDropTarget`.
    void allowDraggingOut();
    void retime();
    void copyAsCss();

    Workspace &m_workspace;
    RowList *m_list;
    AnimationPictures m_pictures;
};

} // namespace fliptween
