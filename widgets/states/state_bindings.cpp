#include "widgets/states/state_bindings.h"

#include "widgets/workspace/workspace.h"

namespace fliptween {
namespace {

template<class AnyProject>
auto *findSelectedState(AnyProject &project, const Selection &selection)
{
    auto *machine = project.machineOf(selection.state);
    return machine ? findById(machine->states, selection.state) : nullptr;
}

} // namespace

Binding<Machine> selectedMachine()
{
    return bindPart<Machine>(
        [](auto &project, const Selection &selection) { return findById(project.machines, selection.machine); });
}

Binding<State> selectedState()
{
    return bindPart<State>(
        [](auto &project, const Selection &selection) { return findSelectedState(project, selection); });
}

Binding<Input> selectedInput()
{
    return bindPart<Input>(
        [](auto &project, const Selection &selection) { return findById(project.inputs, selection.input); });
}

Binding<StateMotion> selectedMotion()
{
    return bindPart<StateMotion>([](auto &project, const Selection &selection) {
        auto *state = findSelectedState(project, selection);
        auto *compass = state ? std::get_if<Compass>(&state->play) : nullptr;
        return compass ? &compass->points[selection.compassPoint]
               : state ? std::get_if<StateMotion>(&state->play)
                       : nullptr;
    });
}

std::optional<MachineReport> liveReport(const Workspace &workspace)
{
    if (!workspace.playground.isRunning())
        return std::nullopt;
    const Rehearsal &rehearsal = workspace.playground.rehearsal();
    const std::size_t machine = rehearsal.scene().indexOf(workspace.document.selection().machine);
    return machine == noIndex ? std::nullopt : std::optional(machineReports(rehearsal.player())[machine]);
}

double liveValue(const Workspace &workspace, const std::string &formula)
{
    const Player &player = workspace.playground.rehearsal().player();
    const Scene &scene = player.scene();
    std::vector<double> values;
    for (const InputInfo &input : scene.inputs())
        values.push_back(player.input(input.name));
    return Expression(formula, PixelPair{scene.stage().width, scene.stage().height}.toVec2(), scene.inputs())
        .of(values);
}

} // namespace fliptween
