#include "authoring/export/lost_properties.h"

#include "authoring/files/text.h"
#include "runtime/model/curve_kind.h"

namespace fliptween {
namespace {

/// What sets a property, as in "wave" or "rest value". A format that holds only art is not expected to keep
/// the rest pose or to play clips, so for it only curves count.
QStringList usesOfProperty(const Project &project, Property property, bool holdsOnlyArt)
{
    QStringList uses;
    const auto sets = [property](const Node &node) { return node.rest.get(property) != infoOf(property).rest; };
    if (!holdsOnlyArt && std::ranges::any_of(project.nodes, sets))
        uses << Text::tr("rest value");
    for (const Animation &animation : project.animations) {
        for (const Track &track : animation.tracks) {
            if (track.property != property)
                continue;
            if (const Curve *curve = project.curveOf(track))
                uses << qString(nameOf(curveKindOf(*curve)));
            else if (!holdsOnlyArt)
                uses << Text::tr("clip");
        }
    }
    uses.removeDuplicates();
    return uses;
}

} // namespace

QStringList lostPropertyWarnings(const ExportFormat &format, const Project &project)
{
    const PropertySet carried = format.carriedProperties();
    QStringList lost;
    for (const Property property : allProperties) {
        if (carried[bitOf(property)])
            continue;
        if (const QStringList uses = usesOfProperty(project, property, carried.none()); !uses.isEmpty())
            lost << Text::tr("“%1” (%2)").arg(qString(nameOf(property)), uses.join(", "));
    }
    if (lost.isEmpty())
        return {};
    return {Text::tr("This format leaves out these properties: %1.").arg(lost.join(", "))};
}

QStringList lostSkinWarnings(const ExportFormat &format, const Project &project)
{
    if (project.skins.empty() || format.hasSkins || format.options.testFlag(ExportOption::Skins))
        return {};
    QStringList names;
    for (const Skin &skin : project.skins)
        names << Text::tr("“%1”").arg(qString(skin.name));
    return {Text::tr("This format cannot switch skins, and leaves out: %1.").arg(names.join(", "))};
}

} // namespace fliptween
