#pragma once

#include "runtime/model/project.h"
#include "runtime/model/rule_checker.h"

namespace fliptween {

/// The part of `validate` that checks inputs, machines and the playground.
void validateMachines(const Project &project, RuleChecker &rules);

} // namespace fliptween
