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

    std::span<const Play> plays() const { return m_plays; }
    /// Null once the play has left the mix.
    Play *find(PlayId id);
    EventQueue &events() { return m_events; }

    /// `isReversed` says that time runs backwards, which decides the end where a `once` animation starts.
    PlayId start(std::size_t animation, Play::Role role, const PlayOptions &options, bool isReversed);
    /// Starts a play that takes over from all the others but the layers.
    PlayId crossFade(std::size_t animation, const PlayOptions &options, bool isReversed);
    void interrupt(Play &play, double fade);

    /// Seconds until the next play runs into its end, up to `most`. `direction` is 1 or -1.
    double timeToNextFinish(double direction, double most) const;
    /// Moves every play on, by no more than `timeToNextFinish`, and finishes those that reach an end.
    void advance(double direction, double seconds);
    /// Ends the step, and returns its events.
    std::span<const Event> takeEvents();

private:
    /// A cue that a play has met, `time` seconds into the present `advance`.
    struct MetCue {
        double time;
        const Cue *cue;
        const Play *play;
    };

    void movePlayheads(double direction, double seconds);
    void finishPlays();
    Event eventOf(const Play &play, EventKind kind) const;

    const SceneData &m_scene;
    std::vector<Play> m_plays;
    std::uint64_t m_lastId = 0;
    EventQueue m_events;
    /// Room for putting the cues of several plays in order of time.
    std::vector<MetCue> m_met, m_merged;
};

} // namespace fliptween::detail
