#pragma once

#include <QStringList>

#include <set>
#include <string>
#include <vector>

namespace fliptween::godot {

/// Each has its own characters that Godot refuses. None of them can hold a NUL.
enum class NameKind { Node, Animation, Text };

/// `name` with `_` for each character that Godot refuses.
std::string allowedName(std::string name, NameKind kind);

/// `wanted`, with a number if need be, which is then taken too.
std::string takeName(const std::string &wanted, std::set<std::string> &taken);

/// Allowed names that differ from each other and from `taken`. Those that need no change keep
/// theirs, and each of the others gives a warning.
std::vector<std::string> allowedNames(const std::vector<std::string> &wanted, NameKind kind, QStringList &warnings,
                                      std::set<std::string> taken = {});

template<class Parts>
std::vector<std::string> namesOf(const Parts &parts)
{
    std::vector<std::string> names;
    names.reserve(parts.size());
    for (const auto &part : parts)
        names.push_back(part.name);
    return names;
}

} // namespace fliptween::godot
