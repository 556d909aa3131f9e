#pragma once

#include "authoring/edit/sprites/frame_uses.h"
#include "authoring/render/images.h"

#include <map>
#include <set>

namespace fliptween {

struct Art;

/// One character's art, read and cut but not yet in a project. Making it is the slow part of an
/// import, and touches nothing else, so it can run on any thread.
struct ImportedArt {
    /// A layer or a group, which becomes a node.
    struct Part {
        std::string name;
        /// An earlier part.
        std::optional<std::size_t> parent;
        /// A group has none.
        std::vector<FrameId> frames = {};
        /// Among those, the first that is not blank.
        std::size_t firstDrawn = 0;
        /// Each with the name of the animation that plays it.
        std::vector<std::pair<std::string, ClipId>> clips = {};
    };

    std::string name;
    /// Only sheets and clips, under ids of its own.
    Project project;
    ImageStore images;
    /// From back to front. Empty unless it was read as parts.
    std::vector<Part> parts;
    /// For each file or source, the frames that it gave no pivot.
    std::vector<std::set<FrameId>> guessedPivots;
    /// The sheets whose cut is no more than a best guess.
    std::vector<SheetId> guessedCuts;
    /// What could not be carried over, a sentence each.
    QStringList warnings;

    /// Adds a source's sheets and clips. Without tags, runs of numbered names are its clips.
    void add(const Art &source);
    /// Adds a bare sheet, and a clip of all of it. `pixels` have the colour key applied.
    void add(Sheet sheet, const QImage &pixels, std::vector<Frame> frames);

private:
    edit::UniqueNames m_frameNames;
    edit::UniqueNames m_clipNames;
};

/// The name under which its source knows it.
const std::string &nameInSource(const Frame &frame);

/// For `Origin::digest`. That of a frame covers its marks, and is 0 if it has none.
std::int64_t digestOf(const Frame &frame);

/// That of a clip covers its frames, timing and direction, and not its events.
class ClipDigests {
public:
    explicit ClipDigests(const Project &project);
    std::int64_t of(const Clip &clip) const;

private:
    std::map<FrameId, std::string> m_names;
};

} // namespace fliptween
