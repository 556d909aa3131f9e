#pragma once

#include "runtime/editing/machine_report.h"
#include "widgets/common/binding.h"

namespace fliptween {

class Workspace;

Binding<Machine> selectedMachine();
Binding<State> selectedState();
Binding<Input> selectedInput();
/// What the selected state plays, or with a compass, what it plays at the selected point.
Binding<StateMotion> selectedMotion();

/// Of the selected machine. Absent unless the playground runs.
std::optional<MachineReport> liveReport(const Workspace &workspace);
/// A formula's value in the running playground.
double liveValue(const Workspace &workspace, const std::string &formula);

} // namespace fliptween
