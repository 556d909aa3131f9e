#pragma once

#include "widgets/common/row_list.h"
#include "widgets/workspace/commands.h"

namespace fliptween {

class Workspace;
struct Project;
struct Track;

/// A short text for what a track plays, such as "hop × −10" or "4 keys".
QString describeSource(const Project &project, const Track &track);

/// The tracks beside the curves, with hide, solo and lock. Later tracks apply after earlier ones.
class TrackList : public RowList, public EditTarget {
    Q_OBJECT

public:
    explicit TrackList(Workspace &workspace);

    bool perform(Command command) override;

    /// For the selected node.
    QMenu *trackMenu() const { return m_trackMenu; }

private:
    void showTracks();
    void fillMenu();
    void handleCommands();

    Workspace &m_workspace;
    QMenu *m_trackMenu;
};

} // namespace fliptween
