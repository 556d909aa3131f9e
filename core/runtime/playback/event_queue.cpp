#include "runtime/playback/event_queue.h"

#include <algorithm>
#include <iterator>

namespace fliptween::detail {
namespace {

/// Room for the ends of plays.
constexpr std::size_t usualEnds = 16;
/// A scene that fires more in one frame has its players grow when they meet them.
constexpr std::size_t mostReservedCues = 32;
/// Leaving and entering, four times in one frame.
constexpr std::size_t usualEventsOfMachine = 8;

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

template<class T>
void handOver(std::vector<T> &pending, std::vector<T> &returned, std::size_t usualSize)
{
    returned.swap(pending);
    pending.clear();
    releaseSpareRoom(pending, usualSize, returned.size());
}

} // namespace

EventQueue::EventQueue(const SceneData &scene)
    : m_usualSize(usualEnds + std::min(scene.mostCuesPerFrame * (1 + scene.machines.size()), mostReservedCues)),
      m_usualStateEvents(usualEventsOfMachine * scene.machines.size())
{
    m_pending.reserve(m_usualSize);
    m_returned.reserve(m_usualSize);
    m_pendingStates.reserve(m_usualStateEvents);
    m_returnedStates.reserve(m_usualStateEvents);
    if (scene.mostCuesPerFrame > 0) {
        m_met.reserve(m_usualSize);
        m_spare.reserve(m_usualSize);
    }
}

void EventQueue::push(StateEventKind kind, std::string_view machine, std::string_view state)
{
    m_pendingStates.push_back({kind, machine, state, m_pending.size()});
}

void EventQueue::copyPending(const EventQueue &other)
{
    m_usualSize = other.m_usualSize;
    m_usualStateEvents = other.m_usualStateEvents;
    m_pending = other.m_pending;
}

bool EventQueue::meet(double time, const Cue &cue, std::size_t animation, PlayId play)
{
    hasOverflowed |= m_pending.size() + m_met.size() >= Player::maxEventsPerStep;
    if (!hasOverflowed)
        m_met.push_back({time, &cue, animation, play});
    return !hasOverflowed;
}

void EventQueue::endPlayhead()
{
    if (m_merged > 0 && m_merged < m_met.size()) {
        const auto own = m_met.begin() + static_cast<std::ptrdiff_t>(m_merged);
        std::merge(m_met.begin(), own, own, m_met.end(), std::back_inserter(m_spare),
                   [](const MetCue &a, const MetCue &b) { return a.time < b.time - instant; });
        m_met.swap(m_spare);
        m_spare.clear();
    }
    m_merged = m_met.size();
}

void EventQueue::endMove(const SceneData &scene)
{
    for (const auto &[time, cue, animation, play] : m_met) {
        const std::string_view node = cue->node == noIndex ? std::string_view() : scene.nodeNames.names()[cue->node];
        m_pending.push_back({EventKind::Named, cue->name, node, scene.animationNames.names()[animation], play});
    }
    m_met.clear();
    m_merged = 0;
}

std::span<const Event> EventQueue::take()
{
    handOver(m_pending, m_returned, m_usualSize);
    handOver(m_pendingStates, m_returnedStates, m_usualStateEvents);
    releaseSpareRoom(m_met, m_usualSize, m_returned.size());
    releaseSpareRoom(m_spare, m_usualSize, m_returned.size());
    return m_returned;
}

} // namespace fliptween::detail
