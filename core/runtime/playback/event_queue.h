#pragma once

#include "runtime/compiled/scene_data.h"

#include <fliptween/player.h>

#include <vector>

namespace fliptween::detail {

/// A player's events, from when they happen until a step has returned them.
class EventQueue {
public:
    /// A play that was interrupted between two steps.
    struct Interruption {
        PlayId play;
        /// `noIndex` if the scene has lost it.
        std::size_t animation;
    };

    /// Makes room for the scene's cues and for `ends` ends of plays, so that no ordinary frame allocates.
    EventQueue(const SceneData &scene, std::size_t ends);

    /// Reports that a play was interrupted. If no step is under way, the event waits for the next one.
    void interrupt(const SceneData &scene, Interruption interruption);
    std::span<const Interruption> waiting() const { return m_waiting; }
    /// Takes the other's waiting events in place of its own. Those of its last step stay.
    void copyWaiting(const EventQueue &other);

    /// Drops the last step's events, and starts with those that wait.
    void beginStep(const SceneData &scene);
    void endStep();
    void forgetLastStep() noexcept;
    /// Starts to bring the room for a step's first event into the cache.
    void prefetchRoom() const;
    /// Those of the present step, or else of the last.
    std::span<const Event> events() const { return m_events; }
    std::span<const StateEvent> stateEvents() const { return m_stateEvents; }

    /// These two and the next three are for a step's own use.
    void push(const Event &event) { m_events.push_back(event); }
    void push(StateEventKind kind, std::string_view machine, std::string_view state);

    /// Notes the cue that a playhead has met, `time` seconds into the present move. One playhead's cues come in order,
    /// and end with `endPlayhead`. False once there are too many.
    bool meet(double time, const Cue &cue, std::size_t animation, PlayId play);
    void endPlayhead();
    /// Queues the cues of all playheads, in order of time.
    void endMove(const SceneData &scene);

    /// Whether the present step, or else the last one, had to leave events out.
    bool hasOverflowed = false;

private:
    struct MetCue {
        double time;
        const Cue *cue;
        std::size_t animation;
        PlayId play;
    };

    bool m_isStepping = false;
    std::uint16_t m_usualSize;
    std::vector<Interruption> m_waiting;
    std::vector<Event> m_events;
    std::vector<StateEvent> m_stateEvents;
    /// The first `m_merged` of them are those of earlier playheads.
    std::vector<MetCue> m_met;
    std::size_t m_merged = 0;
    /// Room for merging.
    std::vector<MetCue> m_spare;
};

} // namespace fliptween::detail
