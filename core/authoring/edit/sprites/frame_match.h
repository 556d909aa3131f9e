#pragma once

#include "runtime/model/sprites.h"

namespace fliptween::edit {

/// Says which new frame each old one became. Each way of pairing takes only those still unpaired.
class FrameMatch {
public:
    FrameMatch(std::size_t oldCount, std::size_t newCount) : m_newOf(oldCount), m_oldOf(newCount) {}

    /// Those with equal keys, and in order where several share one. No key, no partner.
    using Keys = std::vector<std::optional<std::string>>;
    void pairByKey(const Keys &old, const Keys &fresh);
    /// Where more than half of the smaller lies in the larger, the largest overlaps first.
    /// Frames made by hand come before those, the oldest first.
    void pairByPlace(const std::vector<Frame> &old, const std::vector<Frame> &fresh);
    /// Between the same two pairs, the nth with the nth.
    void pairInGaps();

    std::optional<std::size_t> oldOf(std::size_t fresh) const { return m_oldOf[fresh]; }
    std::optional<std::size_t> newOf(std::size_t old) const { return m_newOf[old]; }
    bool leavesAsManyOldAsNew() const { return m_newOf.size() == m_oldOf.size(); }

private:
    void pair(std::size_t old, std::size_t fresh);

    std::vector<std::optional<std::size_t>> m_newOf;
    std::vector<std::optional<std::size_t>> m_oldOf;
};

template<class KeyOf>
FrameMatch::Keys keysOf(const std::vector<Frame> &frames, KeyOf keyOf)
{
    FrameMatch::Keys keys;
    keys.reserve(frames.size());
    for (const Frame &frame : frames)
        keys.emplace_back(keyOf(frame));
    return keys;
}

} // namespace fliptween::edit
