#pragma once

#include "runtime/model/rules/rule_checker.h"

#include <cstdint>
#include <unordered_set>

namespace fliptween {

/// Adds the rules that all kinds of part share: names are unique, and ids refer to parts of the project.
class PartChecker : public RuleChecker {
public:
    /// Lets parts refer to this one from now on. `checkEach` does so for those that it has reached.
    template<class Part>
    void admit(Id<Part> id)
    {
        m_known.insert(id.number);
    }

    template<class Part>
    void refers(const Place &place, Id<Part> id)
    {
        require(m_known.contains(id.number), place, "refers to something that is not in the project");
    }

    /// For parts that have names and no ids.
    template<class List>
    void checkNames(const Place &parent, std::string_view key, const List &parts)
    {
        NameSet names;
        for (std::size_t i = 0; i < parts.size(); ++i)
            uniqueName({parent, key, i}, parts[i].name, names);
    }

    /// Checks each part's name, admits it, and calls `checkPart(place, part)`. If names must be unique among several
    /// lists, `wider` holds those that are taken.
    template<class List, class CheckPart>
    void checkEach(const Place &parent, std::string_view key, const List &parts, CheckPart checkPart,
                   NameSet *wider = nullptr)
    {
        NameSet own;
        for (std::size_t i = 0; i < parts.size(); ++i) {
            const Place place(parent, key, i);
            uniqueName(place, parts[i].name, wider ? *wider : own);
            admit(parts[i].id);
            checkPart(place, parts[i]);
        }
    }

private:
    std::unordered_set<std::uint32_t> m_known;
};

} // namespace fliptween
