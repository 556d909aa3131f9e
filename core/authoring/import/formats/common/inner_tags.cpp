#include "authoring/import/formats/common/inner_tags.h"

#include "authoring/import/formats/common/reading.h"

#include <algorithm>

namespace fliptween {

InnerTags::InnerTags(const std::vector<Timeline::Range> &ranges)
{
    for (const Timeline::Range &range : ranges) {
        if (range.from <= range.to && (range.repeat > 1 || range.direction != Direction::Forward))
            m_ranges.try_emplace({range.from, range.to}, &range);
    }
}

std::vector<std::size_t> InnerTags::framesOf(const Timeline::Range &tag)
{
    // The clip keeps the tag's direction, so a pass that starts backwards is listed from its end.
    const bool isBackwards = tag.direction == Direction::Reverse || tag.direction == Direction::PingPongReverse;
    std::vector<std::size_t> frames = onePass(tag, isBackwards, 0);
    if (isBackwards)
        std::ranges::reverse(frames);
    return frames;
}

const Timeline::Range *InnerTags::longestAt(std::size_t frame, const Timeline::Range &outer) const
{
    // A tag over the very same frames is another way to play them, and not inside.
    const auto after = m_ranges.lower_bound({frame, frame == outer.from ? outer.to : outer.to + 1});
    return after != m_ranges.begin() && std::prev(after)->first.first == frame ? std::prev(after)->second : nullptr;
}

std::vector<std::size_t> InnerTags::onePass(const Timeline::Range &tag, bool isBackwards, std::size_t depth)
{
    if (depth > limits::nesting)
        fail(Text::tr("its tags are nested deeper than %1 levels").arg(limits::nesting));
    std::vector<std::size_t> frames;
    for (std::size_t frame = tag.from; frame <= tag.to; ++frame) {
        if (const Timeline::Range *inner = longestAt(frame, tag)) {
            std::vector<std::size_t> played = allPasses(*inner, isBackwards, depth + 1);
            if (isBackwards) // The whole list is reversed below.
                std::ranges::reverse(played);
            frames.insert(frames.end(), played.begin(), played.end());
            frame = inner->to;
        } else {
            checkTagEntries(++m_listed);
            frames.push_back(frame);
        }
    }
    if (isBackwards)
        std::ranges::reverse(frames);
    return frames;
}

std::vector<std::size_t> InnerTags::allPasses(const Timeline::Range &tag, bool isInBackwardPass, std::size_t depth)
{
    const bool turns = tag.direction == Direction::PingPong || tag.direction == Direction::PingPongReverse;
    const bool startsBackwards =
        isInBackwardPass != (tag.direction == Direction::Reverse || tag.direction == Direction::PingPongReverse);
    // An endless tag inside another plays one cycle.
    const int passes = tag.repeat > 0 ? tag.repeat : turns ? 2 : 1;
    std::vector<std::size_t> frames;
    for (int i = 0; i < passes; ++i) {
        const std::vector<std::size_t> pass = onePass(tag, startsBackwards != (turns && i % 2 == 1), depth);
        // A ping-pong shows the frame at each turn once.
        frames.insert(frames.end(), pass.begin() + (turns && i > 0 ? 1 : 0), pass.end());
    }
    return frames;
}

} // namespace fliptween
