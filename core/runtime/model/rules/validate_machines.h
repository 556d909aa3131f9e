#pragma once

#include "runtime/model/project.h"
#include "runtime/model/rules/rule_checker.h"

namespace fliptween {

/// The part of `validate` that checks inputs, machines and the playground.
void validateMachines(const Project &project, RuleChecker &rules);

} // namespace fliptween
