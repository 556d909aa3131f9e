#pragma once

#include "authoring/edit/sprites/frame_uses.h"

#include <functional>
#include <map>
#include <set>

namespace fliptween {

/// Brings the clips that a source gave up to its tags.
class ClipReload {
public:
    /// Before the source's `frames` change. `known` are the names of its clips when last read.
    ClipReload(Project &project, const std::vector<Frame> &frames, const std::vector<std::string> &known);

    /// After they have. `tags` refer to the project's frames. `play` is given each new tag, and the clip that was made
    /// of it.
    edit::Losses follow(const std::vector<Clip> &tags, const std::function<void(const Clip &tag, ClipId clip)> &play);

private:
    /// Null if no clip was made from it.
    Clip *takeClipOf(const Clip &tag, const std::set<std::string> &tagNames);
    void copyTag(Clip &clip, const Clip &tag);

    Project &m_project;
    std::set<std::string> m_known;
    /// The source's clips that no tag has claimed yet, by their names in it.
    std::map<std::string, ClipId> m_waiting;
    std::set<ClipId> m_changedHere;
    std::vector<std::string> m_lostEvents;
};

} // namespace fliptween
