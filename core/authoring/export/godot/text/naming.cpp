#include "authoring/export/godot/text/naming.h"

#include "authoring/edit/names.h"
#include "authoring/files/text.h"

namespace fliptween::godot {

std::string allowedName(std::string name, NameKind kind)
{
    const std::string_view refused = kind == NameKind::Node ? ".:@/\"%" : kind == NameKind::Animation ? "/:,[" : "";
    std::ranges::replace_if(name, [&](char c) { return c == '\0' || refused.find(c) != std::string_view::npos; }, '_');
    return name.empty() ? "_" : name;
}

std::string takeName(const std::string &wanted, std::set<std::string> &taken)
{
    return edit::freeName(wanted, [&](const std::string &name) { return !taken.insert(name).second; });
}

std::vector<std::string> allowedNames(const std::vector<std::string> &wanted, NameKind kind, QStringList &warnings,
                                      std::set<std::string> taken)
{
    std::vector<std::string> names(wanted.size());
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (allowedName(wanted[i], kind) == wanted[i] && taken.insert(wanted[i]).second)
            names[i] = wanted[i];
    }
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (!names[i].empty())
            continue;
        names[i] = takeName(allowedName(wanted[i], kind), taken);
        warnings << Text::tr("“%1” is called “%2” in Godot, which cannot use that name there.")
                        .arg(qString(wanted[i]), qString(names[i]));
    }
    return names;
}

} // namespace fliptween::godot
