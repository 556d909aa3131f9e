#pragma once

#include "runtime/compiled/compiled_animation.h"
#include "runtime/model/project.h"

#include <unordered_map>

namespace fliptween {

/// Finds a project's nodes, animations, clips, shared curves, inputs, machines and states by id, without a search.
class PartIndexes {
public:
    explicit PartIndexes(const Project &project)
    {
        add(project.clips);
        add(project.curves);
        add(project.nodes);
        add(project.animations);
        add(project.inputs);
        add(project.machines);
        for (const Machine &machine : project.machines)
            add(machine.states);
    }

    /// The part's position in its list, or `noIndex` if the project lacks it.
    template<class Part>
    std::size_t operator[](Id<Part> id) const
    {
        const auto found = m_indexes.find(id.number);
        return found == m_indexes.end() ? noIndex : found->second;
    }

private:
    template<class Part>
    void add(const std::vector<Part> &parts)
    {
        for (std::size_t i = 0; i < parts.size(); ++i)
            m_indexes.emplace(parts[i].id.number, i);
    }

    std::unordered_map<std::uint32_t, std::size_t> m_indexes;
};

} // namespace fliptween
