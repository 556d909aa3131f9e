#pragma once

#include "runtime/playback/machine_run.h"

namespace fliptween::detail {

/// A player's inputs and all its machines. Each function takes the scene that they were made for.
struct Machines {
    explicit Machines(const SceneData &scene);

    /// Puts each machine back before its first choice. The inputs stay as they are.
    void start(const SceneData &scene);
    void set(const SceneData &scene, std::size_t input, double value);
    void fire(const SceneData &scene, std::size_t trigger);

    /// Has those machines choose that have a reason to, and returns how many did.
    std::size_t choose(const SceneData &scene, EventQueue &events);
    double timeToNextChoice(const SceneData &scene, double most) const;
    void advance(const SceneData &scene, double seconds, bool isSilent, EventQueue &events);

    bool isMirrored(const SceneData &scene) const { return !runs.empty() && runs[scene.mirroringMachine].isMirrored; }
    bool haveStarted() const { return !runs.empty() && runs.front().hasStarted; }

    InputValues inputs;
    /// One for each of the scene's machines, or none while they are stopped.
    std::vector<MachineRun> runs;
};

} // namespace fliptween::detail
