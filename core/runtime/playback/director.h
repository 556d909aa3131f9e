#pragma once

#include "runtime/playback/access.h"
#include "runtime/playback/chaser.h"
#include "runtime/playback/mixer.h"

namespace fliptween::detail {

/// Decides which animation plays, and hands that to the mixer: the game's choice, an animation's
/// `next`, or a chase's. It cuts each step at the instants when such a choice falls due, so that no
/// frame rate changes the result. This is the state behind a `Player`, which checks the arguments.
class Director {
public:
    explicit Director(Scene scene) : m_pose(std::move(scene)), m_mixer(Access::data(m_pose.scene())) {}

    const SceneData &scene() const { return Access::data(m_pose.scene()); }
    Mixer &mixer() { return m_mixer; }
    PoseData &poseData() { return Access::data(m_pose); }

    PlayId play(std::size_t animation, const PlayOptions &options);
    /// Adds a play beside the others, and leaves `current` as it is.
    PlayId add(std::size_t animation, Play::Role role, const PlayOptions &options);
    PlayId current() const { return m_current; }
    void moveTo(std::size_t node, Vec2 target);

    /// `seconds` of the game's time, which `speed` scales.
    std::span<const Event> advance(double seconds);
    const Pose &pose();

    double speed = 1;
    bool paused = false;

private:
    struct NodeChaser {
        std::size_t node;
        Chaser chaser;
    };

    /// Seconds until the next finish or arrival, up to `most`.
    double timeToNextChoice(double direction, double most) const;
    void advancePlays(double direction, double seconds);
    void advanceChasers(double direction, double seconds);
    /// Null unless the current play can still finish.
    const Play *activePlay();
    /// Does nothing for `noIndex`.
    void playUnlessPlaying(std::size_t animation, bool isReversed);

    Pose m_pose;
    Mixer m_mixer;
    PlayId m_current = PlayId::None;
    std::vector<NodeChaser> m_chasers;
};

} // namespace fliptween::detail
