#pragma once

#include "runtime/playback/event_queue.h"
#include "runtime/playback/play.h"

namespace fliptween::detail {

/// Runs the plays that it is given: their playheads, weights and events. It never starts one of its
/// own accord; the `Director` above it decides what plays.
class Mixer {
public:
    /// `scene` must outlive it.
    explicit Mixer(const SceneData &scene);

    /// Takes the other's scene, plays and pending events. The events that it has returned stay.
    void copyFrom(const Mixer &other);
    /// For a restored player.
    void resume(std::span<const Play> plays, PlayId lastId);
    PlayId lastId() const { return PlayId{m_lastId}; }

    const SceneData &scene() const { return *m_scene; }
    std::span<const Play> plays() const { return m_plays; }
    /// Null once the play has left the mix.
    Play *find(PlayId id);
    EventQueue &events() { return m_events; }
    const EventQueue &events() const { return m_events; }

    /// `isReversed` says that time runs backwards, which decides the end where a `once` animation starts.
    PlayId start(std::size_t animation, Play::Role role, const PlayOptions &options, bool isReversed);
    /// Starts a play that takes over from all the others but the layers. `hasPoseBelow` says that there is something to
    /// fade from even if nothing plays here.
    PlayId crossFade(std::size_t animation, const PlayOptions &options, bool isReversed, bool hasPoseBelow);
    void interrupt(Play &play, double fade);

    /// Seconds until the next play runs into its end, up to `most`. `direction` is 1 or -1.
    double timeToNextFinish(double direction, double most) const;
    /// Moves every play on, by no more than `timeToNextFinish`, and finishes those that reach an end.
    /// It ends the queue's move, so other playheads must have made theirs.
    void advance(double direction, double seconds);

private:
    void makeRoomFor(std::size_t plays);
    void finishPlays();

    const SceneData *m_scene;
    std::vector<Play> m_plays;
    std::uint64_t m_lastId = 0;
    EventQueue m_events;
};

} // namespace fliptween::detail
