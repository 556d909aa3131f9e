#include "runtime/playback/event_queue.h"

#include "runtime/compiled/prefetch.h"

#include <algorithm>
#include <iterator>

namespace fliptween::detail {
namespace {

/// A scene that fires more in one frame has its players grow when they meet them.
constexpr std::size_t mostReservedCues = 32;
/// Leaving and entering, twice in one frame.
constexpr std::size_t usualEventsOfMachine = 4;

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

std::size_t usualCues(const SceneData &scene)
{
    const std::size_t playheads = scene.machines.empty() ? 3 : 1 + scene.machines.size();
    return std::min(scene.mostCuesPerFrame * playheads, mostReservedCues);
}

} // namespace

EventQueue::EventQueue(const SceneData &scene, std::size_t ends)
    : m_usualSize(static_cast<std::uint16_t>(ends + usualCues(scene)))
{
    m_waiting.reserve(ends);
    m_events.reserve(m_usualSize);
    m_stateEvents.reserve(usualEventsOfMachine * scene.machines.size());
    m_met.reserve(usualCues(scene));
    m_spare.reserve(usualCues(scene));
}

void EventQueue::interrupt(const SceneData &scene, Interruption interruption)
{
    const auto [play, animation] = interruption;
    if (!m_isStepping)
        m_waiting.push_back(interruption);
    else if (animation == noIndex)
        push({EventKind::Interrupted, {}, {}, {}, play});
    else
        push({EventKind::Interrupted, {}, {}, scene.animationNames.names()[animation], play});
}

void EventQueue::copyWaiting(const EventQueue &other)
{
    m_usualSize = other.m_usualSize;
    m_waiting = other.m_waiting;
}

void EventQueue::forgetLastStep() noexcept
{
    m_events.clear();
    m_stateEvents.clear();
    hasOverflowed = false;
}

void EventQueue::prefetchRoom() const
{
    prefetchBytes(m_events.data(), sizeof(Event));
    prefetchBytes(m_met.data(), sizeof(MetCue));
}

void EventQueue::beginStep(const SceneData &scene)
{
    forgetLastStep();
    m_isStepping = true;
    for (const Interruption &interruption : m_waiting)
        interrupt(scene, interruption);
    m_waiting.clear();
}

void EventQueue::endStep()
{
    m_isStepping = false;
    releaseSpareRoom(m_events, m_usualSize, m_events.size());
    releaseSpareRoom(m_stateEvents, usualEventsOfMachine * 4, m_stateEvents.size());
    releaseSpareRoom(m_met, m_usualSize, m_events.size());
    releaseSpareRoom(m_spare, m_usualSize, m_events.size());
}

void EventQueue::push(StateEventKind kind, std::string_view machine, std::string_view state)
{
    m_stateEvents.push_back({kind, machine, state, m_events.size()});
}

bool EventQueue::meet(double time, const Cue &cue, std::size_t animation, PlayId play)
{
    hasOverflowed |= m_events.size() + m_met.size() >= Player::maxEventsPerStep;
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
        m_events.push_back({EventKind::Named, cue->name, node, scene.animationNames.names()[animation], play});
    }
    m_met.clear();
    m_merged = 0;
}

} // namespace fliptween::detail
