#pragma once

#include "runtime/model/project.h"

#include <fliptween/error.h>

// An edit changes a copy of the project, which then replaces it whole or is dropped whole.
// Edits throw Error for what cannot be done; `validate` checks the result's numbers.

namespace fliptween::edit {

/// `wanted`, or else the first of `wanted-2`, `wanted-3`, ... for which `isTaken` is false.
template<class IsTaken>
std::string freeName(const std::string &wanted, IsTaken isTaken)
{
    std::string name = wanted;
    for (int n = 2; isTaken(name); ++n)
        name = wanted + '-' + std::to_string(n);
    return name;
}

template<class Part>
std::string freeNameIn(const std::vector<Part> &parts, const std::string &wanted)
{
    return freeName(wanted, [&](const std::string &name) { return findByName(parts, name) != nullptr; });
}

/// The part with that id. Throws Error if it is gone.
template<class List, class Part>
auto &partOf(List &parts, Id<Part> id)
{
    auto *part = findById(parts, id);
    if (!part)
        throw Error("that is no longer in the project");
    return *part;
}

/// Moves a part to just before `target`, or just after it.
template<class Part>
void reorder(std::vector<Part> &parts, Id<Part> id, Id<Part> target, bool after)
{
    const auto from = parts.begin() + (&partOf(parts, id) - parts.data());
    const auto to = parts.begin() + (&partOf(parts, target) - parts.data()) + (after ? 1 : 0);
    if (from < to)
        std::rotate(from, from + 1, to);
    else
        std::rotate(to, from, from + 1);
}

} // namespace fliptween::edit
