#pragma once

#include "runtime/compiled/scene_data.h"

#include <fliptween/player.h>

#include <vector>

namespace fliptween::detail {

/// A player's events, from when they happen until a step has returned them.
class EventQueue {
public:
    /// So that no ordinary frame of that scene allocates.
    explicit EventQueue(const SceneData &scene);

    std::span<const Event> pending() const { return m_pending; }
    void push(const Event &event) { m_pending.push_back(event); }
    void push(StateEventKind kind, std::string_view machine, std::string_view state);
    /// Takes the other's pending events in place of its own. Those that it has returned stay.
    void copyPending(const EventQueue &other);

    /// Notes the cue that a playhead has met, `time` seconds into the present move. One playhead's cues come in order,
    /// and end with `endPlayhead`. False once there are too many.
    bool meet(double time, const Cue &cue, std::size_t animation, PlayId play);
    void endPlayhead();
    /// Queues the cues of all playheads, in order of time.
    void endMove(const SceneData &scene);

    /// Ends the step. Its events last until the next call, whatever is pushed meanwhile.
    std::span<const Event> take();
    std::span<const StateEvent> takenStateEvents() const { return m_returnedStates; }

    /// Whether the present step, or else the last one, had to leave events out.
    bool hasOverflowed = false;

private:
    struct MetCue {
        double time;
        const Cue *cue;
        std::size_t animation;
        PlayId play;
    };

    std::size_t m_usualSize;
    std::size_t m_usualStateEvents;
    std::vector<Event> m_pending, m_returned;
    std::vector<StateEvent> m_pendingStates, m_returnedStates;
    /// The first `m_merged` of them are those of earlier playheads.
    std::vector<MetCue> m_met;
    std::size_t m_merged = 0;
    /// Room for merging.
    std::vector<MetCue> m_spare;
};

} // namespace fliptween::detail
