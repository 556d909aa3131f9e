#pragma once

#include <fliptween/player.h>

#include <vector>

namespace fliptween::detail {

/// Gives back the memory of a list that one unusually long step has blown up. A list that is in
/// steady use keeps its room, so that no ordinary frame allocates.
template<class T>
void releaseSpareRoom(std::vector<T> &list, std::size_t usualSize, std::size_t recentSize)
{
    constexpr std::size_t slack = 16;
    if (list.capacity() <= slack * std::max(usualSize, recentSize))
        return;
    std::vector<T> smaller;
    smaller.reserve(std::max(usualSize, recentSize));
    smaller.assign(list.begin(), list.end());
    list.swap(smaller);
}

/// A player's events, from when they happen until a step has returned them.
class EventQueue {
public:
    /// Up to `usualSize` events in a step allocate nothing.
    explicit EventQueue(std::size_t usualSize) : m_usualSize(usualSize)
    {
        m_pending.reserve(usualSize);
        m_returned.reserve(usualSize);
    }

    std::size_t usualSize() const { return m_usualSize; }
    std::size_t pendingCount() const { return m_pending.size(); }
    void push(const Event &event) { m_pending.push_back(event); }

    /// The events since the last call. They last until the next, whatever is pushed meanwhile.
    std::span<const Event> take()
    {
        m_returned.swap(m_pending);
        m_pending.clear();
        releaseSpareRoom(m_pending, m_usualSize, m_returned.size());
        return m_returned;
    }

    /// Whether the present step, or else the last one, had to leave events out.
    bool hasOverflowed = false;

private:
    std::size_t m_usualSize;
    std::vector<Event> m_pending;
    std::vector<Event> m_returned;
};

} // namespace fliptween::detail
