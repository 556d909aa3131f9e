#pragma once

#include "runtime/motion/basics.h"
#include "runtime/motion/scanner.h"

#include <fliptween/error.h>

#include <string>
#include <unordered_map>
#include <vector>

namespace fliptween {

/// Names in order, with a look-up that does not allocate.
class NameTable {
public:
    /// `kind` is the word for one of them in an error, such as "node".
    explicit NameTable(std::string_view kind) : m_kind(kind) {}
    NameTable(const NameTable &) = delete;
    NameTable &operator=(const NameTable &) = delete;

    template<class List>
    void assign(const List &parts)
    {
        m_names.reserve(parts.size());
        for (const auto &part : parts)
            m_names.push_back(part.name);
        for (const std::string &name : m_names)
            m_indexes.emplace(name, m_indexes.size());
    }

    const std::vector<std::string> &names() const { return m_names; }

    /// `noIndex` if the name is not there.
    std::size_t find(std::string_view name) const
    {
        const auto found = m_indexes.find(name);
        return found == m_indexes.end() ? noIndex : found->second;
    }

    /// Throws Error if the name is not there.
    std::size_t indexOf(std::string_view name) const
    {
        const std::size_t index = find(name);
        if (index == noIndex)
            throw Error("there is no " + std::string(m_kind) + " named " + inQuotes(name));
        return index;
    }

    /// A game's index handle as a number. Throws Error if it is out of range.
    template<class Handle>
    std::size_t checked(Handle handle) const
    {
        const auto index = static_cast<std::size_t>(handle);
        if (index >= m_names.size())
            throw Error("there is no " + std::string(m_kind) + " with the index " + std::to_string(index));
        return index;
    }

private:
    std::string_view m_kind;
    std::vector<std::string> m_names;
    std::unordered_map<std::string_view, std::size_t> m_indexes;
};

} // namespace fliptween
