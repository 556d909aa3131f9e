#pragma once

#include "runtime/playback/access.h"
#include "runtime/playback/chaser.h"
#include "runtime/playback/machines.h"
#include "runtime/playback/mixer.h"

namespace fliptween::detail {

struct Cruise;

/// Decides which animation plays, and hands that to the mixer: the game's choice, an animation's
/// `next`, or a chase's. Below those, it runs the scene's machines. It cuts each step at the instants when any choice
/// falls due, so that no frame rate changes the result. This is the state behind a `Player`, which checks the
/// arguments.
class Director {
public:
    struct NodeChaser {
        std::size_t node;
        Chaser chaser;
    };

    explicit Director(Scene scene);

    /// Takes all that the other remembers, and its scene. The events that it has returned stay readable.
    void copyFrom(const Director &other);

    const SceneData &scene() const { return m_mixer.scene(); }
    Mixer &mixer() { return m_mixer; }
    const Mixer &mixer() const { return m_mixer; }
    Machines &machines() { return m_machines; }
    const Machines &machines() const { return m_machines; }
    PoseData &poseData() { return Access::data(m_pose); }
    const PoseData &poseData() const { return Access::data(m_pose); }

    PlayId play(std::size_t animation, const PlayOptions &options);
    /// Adds a play beside the others, and leaves `current` as it is.
    PlayId add(std::size_t animation, Play::Role role, const PlayOptions &options);
    PlayId current() const { return m_current; }
    void setCurrent(PlayId play) { m_current = play; }
    void moveTo(std::size_t node, Vec2 target);
    std::span<const NodeChaser> chasers() const { return m_chasers; }
    /// Makes one if the node has none yet.
    Chaser &chaserOf(std::size_t node);

    /// Throws Error if such a step would run machines backwards.
    void checkStep(double seconds) const;
    /// `seconds` of the game's time, which `speed` scales. It checks the step first.
    std::span<const Event> advance(double seconds);
    const Pose &pose();

    /// From now until `wake`, its clock is in `cruise`, and its own playhead and events may be stale.
    void startCruise(Cruise &cruise) { m_cruise = &cruise; }
    void wake() noexcept
    {
        if (m_cruise)
            endCruise();
    }
    /// Starts to bring what a step reads into the cache.
    void prefetchParts() const;

    double speed = 1;
    bool paused = false;

private:
    void endCruise() noexcept;
    /// Seconds until the next finish, arrival or choice of a machine, up to `most`.
    double timeToNextChoice(double direction, double most) const;
    void advancePlays(double direction, double seconds);
    void advanceChasers(double direction, double seconds);
    /// Whether the current play hides the machines' pose, or is fading in to do so. Their animations then fire nothing.
    bool coversMachines();
    /// Null unless the current play can still finish.
    const Play *activePlay();
    /// Does nothing for `noIndex`.
    void playUnlessPlaying(std::size_t animation, bool isReversed);

    Cruise *m_cruise = nullptr;
    Pose m_pose;
    Mixer m_mixer;
    Machines m_machines;
    PlayId m_current = PlayId::None;
    std::vector<NodeChaser> m_chasers;
    /// The scene whose names the last step's events point to, if it has been replaced since.
    std::optional<Scene> m_sceneOfEvents;
};

} // namespace fliptween::detail
