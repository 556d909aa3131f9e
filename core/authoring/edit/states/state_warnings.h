#pragma once

#include "runtime/editing/compiled_project.h"

#include <QString>

namespace fliptween::edit {

/// Something valid that is most likely a mistake. It is about either a state or an input.
struct StateWarning {
    StateId state;
    InputId input;
    /// A few words for a row, such as "never reached".
    QString label;
    /// A whole sentence, with the reason.
    QString sentence;
};

/// States that can never be reached or never let go, and inputs that nothing reads. It flags a state only if it is
/// certain. So a formula with more than comparisons of inputs with numbers is taken to be sometimes true, and sometimes
/// not.
std::vector<StateWarning> stateWarnings(const CompiledProject &scene);

/// The names of the events that any animation of the state fires, in order of name.
std::vector<std::string> eventsOf(const CompiledProject &scene, const State &state);

} // namespace fliptween::edit
