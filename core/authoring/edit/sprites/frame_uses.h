#pragma once

#include "authoring/edit/names.h"

#include <QStringList>

#include <set>
#include <unordered_map>

// What must follow when a sheet gains or loses frames.

namespace fliptween::edit {

/// What an edit could not keep, a sentence each.
using Losses = QStringList;

/// Hands out names as `freeName` does, in a time that does not grow with their number.
class UniqueNames {
public:
    std::string claim(const std::string &wanted);
    /// `stem_n` for the first free n from `least` on.
    std::string claimNumbered(const std::string &stem, std::size_t least);

private:
    /// Each taken name, with the last suffix that was tried after it.
    std::unordered_map<std::string, int> m_taken;
    std::unordered_map<std::string, std::size_t> m_nextNumber;
};

/// With the names of all the project's frames taken.
UniqueNames frameNames(const Project &project);

/// Adds the frames that the track's keys name, if it has such keys.
void addKeyedFrames(std::set<FrameId> &frames, const Project &project, const Track &track);

/// Unless there are no names, adds the sentence with them for its `%1`, as `a, b, c and 4 more`.
void addLoss(Losses &losses, const QString &sentence, const std::vector<std::string> &names);

/// Removes every use of frames that have left their sheets, and whatever that leaves empty. Nodes
/// that showed one take `fallback`.
Losses dropUses(Project &project, const std::vector<Frame> &gone, FrameId fallback);

/// Gives a sheet other frames. Those with no id are new, and get one and a name. A clip of all its
/// frames remains one.
Losses replaceFrames(Project &project, SheetId id, std::vector<Frame> frames);

} // namespace fliptween::edit
