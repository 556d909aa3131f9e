#pragma once

#include "authoring/import/formats/common/timeline.h"

namespace fliptween {

/// Aseprite plays a tag that lies inside another with its own direction and repeat count.
class InnerTags {
public:
    /// `ranges` must outlive it.
    explicit InnerTags(const std::vector<Timeline::Range> &ranges);

    /// The numbers of the frames that a clip of this tag lists, with the tags inside it written out.
    /// Throws Error if all calls together give too many.
    std::vector<std::size_t> framesOf(const Timeline::Range &tag);

private:
    const Timeline::Range *longestAt(std::size_t frame, const Timeline::Range &outer) const;
    std::vector<std::size_t> onePass(const Timeline::Range &tag, bool isBackwards, std::size_t depth);
    std::vector<std::size_t> allPasses(const Timeline::Range &tag, bool isInBackwardPass, std::size_t depth);

    /// Those that do more than play forwards once, by their first and last frames.
    std::map<std::pair<std::size_t, std::size_t>, const Timeline::Range *> m_ranges;
    std::size_t m_listed = 0;
};

} // namespace fliptween
