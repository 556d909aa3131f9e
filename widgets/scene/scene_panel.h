#pragma once

#include "widgets/common/controls.h"
#include "widgets/common/row_list.h"
#include "widgets/workspace/commands.h"

namespace fliptween {

class Workspace;

/// The nodes as a tree. Those lower in the list draw on top.
class ScenePanel : public Panel, public EditTarget {
    Q_OBJECT

public:
    explicit ScenePanel(Workspace &workspace);

    bool perform(Command command) override;

private:
    void showNodes();
    void handleAdding();
    void handleSeveral();
    void drop(std::uint32_t id, std::uint32_t target, RowList::Drop where);

    Workspace &m_workspace;
    RowList *m_list;
};

} // namespace fliptween
