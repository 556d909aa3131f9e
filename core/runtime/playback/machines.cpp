#include "runtime/playback/machines.h"

#include <utility>

namespace fliptween::detail {

Machines::Machines(const SceneData &scene) : inputs(scene.inputs)
{
    runs.reserve(scene.machines.size());
    start(scene);
}

void Machines::start(const SceneData &scene)
{
    runs.clear();
    for (std::size_t machine = 0; machine < scene.machines.size(); ++machine)
        runs.emplace_back(scene, machine, inputs);
}

void Machines::set(const SceneData &scene, std::size_t input, double value)
{
    if (scene.inputs[input].kind == InputKind::Switch)
        value = value != 0 ? 1 : 0;
    // Games set their inputs on every frame, which must not make the result depend on the frames.
    inputs.haveChanged |= std::exchange(inputs.values[input], value) != value;
}

void Machines::fire(const SceneData &scene, std::size_t trigger)
{
    inputs.triggers[trigger] = {scene.inputs[trigger].pendingSeconds};
    inputs.haveChanged = true;
}

std::size_t Machines::choose(const SceneData &scene, EventQueue &events)
{
    if (runs.empty())
        return 0;
    // It goes first, as the others look through its mirror.
    MachineRun &mirroring = runs[scene.mirroringMachine];
    const bool wasMirrored = mirroring.isMirrored;
    std::size_t count = 0;
    if (inputs.haveChanged || mirroring.mustChoose) {
        mirroring.choose(scene, inputs, nullptr, events);
        ++count;
    }
    for (MachineRun &run : runs) {
        if (&run != &mirroring && (inputs.haveChanged || run.mustChoose || wasMirrored != mirroring.isMirrored)) {
            run.choose(scene, inputs, &mirroring, events);
            ++count;
        }
    }
    inputs.haveChanged = false;
    return count;
}

double Machines::timeToNextChoice(const SceneData &scene, double most) const
{
    for (const MachineRun &run : runs)
        most = run.timeToNextChoice(scene, most);
    return most;
}

void Machines::advance(const SceneData &scene, double seconds, bool isSilent, EventQueue &events)
{
    for (InputValues::Trigger &trigger : inputs.triggers) {
        trigger.secondsLeft -= seconds;
        trigger.secondsLeft = trigger.isPending() ? trigger.secondsLeft : InputValues::Trigger::runOut;
    }
    for (MachineRun &run : runs)
        run.advance(scene, seconds, isSilent, events);
}

} // namespace fliptween::detail
