#include "authoring/export/godot/skin_table.h"

#include "authoring/edit/sprites/frame_uses.h"
#include "authoring/edit/sprites/marks.h"
#include "authoring/export/godot/text/naming.h"
#include "authoring/files/text.h"

namespace fliptween::godot {

namespace {

bool hasSameMarks(Frame frame, const Frame &other)
{
    edit::shiftMarks(frame, other.pivotOrCentre() - frame.pivotOrCentre());
    return std::ranges::is_permutation(frame.points, other.points)
           && std::ranges::is_permutation(frame.boxes, other.boxes);
}

} // namespace

std::string skinTable(const std::vector<Skin> &skins, const SpritePages &pages, Textures &textures,
                      QStringList &warnings)
{
    const std::vector<std::string> names = allowedNames(namesOf(skins), NameKind::Text, warnings);
    std::vector<std::string> withOwnMarks;
    Fields tables;
    for (const Skin &skin : skins) {
        std::vector<std::string> pairs;
        for (const auto &[from, to] : skin.frames) {
            pairs.push_back(array({textures.of(from), textures.of(to)}));
            if (!hasSameMarks(*pages.entries.at(from).frame, *pages.entries.at(to).frame))
                withOwnMarks.push_back(skin.name);
        }
        tables.emplace_back(names[tables.size()], array(pairs));
    }
    edit::addLoss(warnings,
                  Text::tr("In Godot a skin changes pictures only, so the points and boxes of these are left out: %1."),
                  withOwnMarks);
    return dictionary(tables);
}

} // namespace fliptween::godot
