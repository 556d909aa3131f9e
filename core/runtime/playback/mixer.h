#pragma once

#include "runtime/playback/chaser.h"
#include "runtime/playback/play.h"
#include "runtime/playback/scene_data.h"

namespace fliptween::detail {

/// The state behind a Player, which checks the arguments and looks the names up.
class Mixer {
public:
    explicit Mixer(Scene scene);

    const SceneData &scene() const { return Access::data(m_pose.scene()); }
    Play *find(PlayId id);

    PlayId crossFade(std::size_t animation, const PlayOptions &options);
    PlayId start(std::size_t animation, Play::Role role, const PlayOptions &options);
    void interrupt(Play &play, double fade);
    void moveTo(std::size_t node, Vec2 target);

    /// `seconds` has the player's speed in it.
    std::span<const Event> advance(double seconds);
    const Pose &pose();

    PlayId current = PlayId::None;
    double speed = 1;
    bool paused = false;
    bool missedEvents = false;

private:
    /// An event, and when in the stretch it happened.
    struct Timed {
        double time;
        Event event;
    };

    struct NodeChaser {
        std::size_t node;
        Chaser chaser;
    };

    /// Seconds until the next finish or arrival, up to `most`.
    double nextStop(double direction, double most) const;
    /// Moves everything through a stretch in which nothing starts or ends.
    void advancePlays(double direction, double seconds);
    void advanceChasers(double seconds);
    void finishPlays();
    Event eventOf(const Play &play, EventKind kind) const;
    void playUnlessPlaying(AnimationId animation);

    Pose m_pose;
    std::vector<Play> m_plays;
    std::vector<NodeChaser> m_chasers;
    std::uint64_t m_lastId = 0;
    /// Those still to be returned, and those that the last step returned.
    std::vector<Event> m_pending, m_returned;
    std::vector<Timed> m_stretch, m_merged;
};

} // namespace fliptween::detail
