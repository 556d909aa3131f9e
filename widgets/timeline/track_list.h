#pragma once

#include "widgets/common/row_list.h"
#include "widgets/timeline/timeline_rows.h"
#include "widgets/workspace/commands.h"

namespace fliptween {

class Workspace;

/// A short text for what a track plays, such as "hop × −10" or "4 keys".
QString describeSource(const Project &project, const Track &track);

/// The tracks beside the curves, with hide, solo and lock. Later tracks apply after earlier ones.
class TrackList : public RowList, public EditTarget {
    Q_OBJECT

public:
    explicit TrackList(Workspace &workspace);

    bool perform(Command command) override;

    /// What each row stands for.
    const std::vector<TimelineRow> &entries() const { return m_entries; }
    /// For the selected node.
    QMenu *trackMenu() const { return m_trackMenu; }

private:
    void showTracks();
    Row rowOf(const TimelineRow &entry, const std::vector<const Track *> &shown) const;
    void pick(std::uint32_t id);
    void fold(std::uint32_t id);
    void fillMenu();
    void handleCommands();

    Workspace &m_workspace;
    QMenu *m_trackMenu;
    std::vector<TimelineRow> m_entries;
    std::set<NodeId> m_folded;
};

} // namespace fliptween
