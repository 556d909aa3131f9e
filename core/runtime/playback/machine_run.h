#pragma once

#include "runtime/playback/event_queue.h"
#include "runtime/playback/input_values.h"
#include "runtime/playback/state_play.h"

namespace fliptween::detail {

/// The direction in which a character looks.
struct Bearing {
    /// The last that was not (0, 0).
    Vec2 direction{1, 0};
    /// The sign of its last x that was not 0.
    double side = 1;
};

/// One machine of one player: its present state, and the motion of that and of those that fade out.
/// It holds no pointers, so that copying a player is cheap.
struct MachineRun {
    /// When one more state is entered, the faintest is dropped.
    static constexpr std::size_t mostPlays = 8;

    /// In the last state, before the first choice.
    MachineRun(const SceneData &scene, std::size_t machine, const InputValues &inputs);

    /// Chooses until a state stays, and gives that the animations and speed that the inputs now ask for.
    /// `mirroring` is the run of the scene's `mirroringMachine`. Null for that machine itself.
    void choose(const SceneData &scene, InputValues &inputs, const MachineRun *mirroring, EventQueue &events);
    /// Seconds until a hold ends or an awaited event is met, up to `most`.
    double timeToNextChoice(const SceneData &scene, double most) const;
    /// Moves on by no more than `timeToNextChoice`, and may set `mustChoose`.
    void advance(const SceneData &scene, double seconds, bool isSilent, EventQueue &events);

    /// Why the state `candidate` cannot be entered now.
    Obstacle obstacleTo(std::size_t candidate, const SceneData &scene, const InputValues &inputs) const;

    std::span<const StatePlay> plays() const { return std::span(allPlays).first(playCount); }
    StatePlay &present() { return allPlays[playCount - 1]; }
    const StatePlay &present() const { return allPlays[playCount - 1]; }

    /// Its index in the scene.
    std::size_t index;
    std::size_t state;
    bool hasStarted = false;
    bool mustChoose = true;
    /// The states that it has entered since time last moved or an input changed. It enters none twice.
    std::bitset<limits::states> entered;
    bool isHeld = false;
    /// The phase at which the hold is over. Absent if it waits for an event in a loop, or is over.
    std::optional<double> holdEnd;
    /// Of the machine's `awaited` events, those met since the state was entered.
    std::bitset<limits::awaitedEvents> met;
    Bearing bearing;
    /// The point of the compass that last played. It wins a tie, so a diagonal between two points turns nothing.
    std::size_t point = 0;
    bool isMirrored = false;
    std::size_t playCount = 1;
    /// This member comes last, as a step seldom reads past the first play, and the rest need not be in the cache.
    std::array<StatePlay, mostPlays> allPlays;

private:
    struct ChoiceContext;

    void follow(const ChoiceContext &now);
    /// The state to enter next. `noIndex` if the present one stays.
    std::size_t winner(const ChoiceContext &now) const;
    void enter(std::size_t next, const ChoiceContext &now);
    void startHold(const ChoiceContext &now);
    /// Calls `turn`, unless the state is held and has a motion for the point that it faces.
    void turnIfFree(const ChoiceContext &now);
    void turn(const ChoiceContext &now);
    void tune(const ChoiceContext &now);
    void fadeFrom(std::span<const StatePlay> earlier, double seconds);
    void fireCues(const SceneData &scene, double seconds, bool endsHold, EventQueue *events);
};

} // namespace fliptween::detail
