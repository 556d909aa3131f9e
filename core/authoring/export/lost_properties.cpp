#include "authoring/export/lost_properties.h"

#include "authoring/edit/sprites/frame_uses.h"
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

QStringList leftToAddonWarnings(const ExportFormat &format, const Project &project)
{
    if (!format.leavesStatesToAddon)
        return {};
    std::vector<std::string> machines;
    machines.reserve(project.machines.size());
    for (const Machine &machine : project.machines)
        machines.push_back(machine.name);
    std::vector<std::string> chasers;
    for (const Node &node : project.nodes) {
        if (node.chase)
            chasers.push_back(Text::tr("“%1”").arg(qString(node.name)).toStdString());
    }
    const QString advice =
        Text::tr("The Godot add-on plays them: choose File > Install Godot Add-on…, or run “fliptween addon”.");
    QStringList warnings;
    edit::addLoss(warnings,
                  Text::tr("A plain scene cannot choose states, and leaves out the machines: %1.") + ' ' + advice,
                  machines);
    edit::addLoss(warnings, Text::tr("A plain scene leaves out the chases of: %1.") + ' ' + advice, chasers);
    return warnings;
}

QStringList lostEffectWarnings(const ExportFormat &format, const Project &project)
{
    QStringList warnings;
    const auto mention = [&](const QString &sentence, const auto &parts, auto isLost) {
        std::vector<std::string> names;
        for (const auto &part : parts) {
            if (isLost(part))
                names.push_back(part.name);
        }
        edit::addLoss(warnings, sentence, names);
    };
    mention(Text::tr("This format has no sound, and leaves out: %1."), project.sounds,
            [&](const Sound &) { return !format.hasSounds; });
    // One with a frame rate holds pictures of one animation, and one that carries no property holds only art.
    if (format.options.testFlag(ExportOption::Fps) || format.carriedProperties().none())
        return warnings;
    mention(Text::tr("This format cannot choose states, and leaves out the machines: %1."), project.machines,
            [&](const Machine &) { return !format.hasStates && !format.leavesStatesToAddon; });
    if (format.hasLight)
        return warnings;
    mention(Text::tr("This format cannot add light, and leaves out the “blend” of: %1."), project.nodes,
            [](const Node &node) { return node.blend != Blending::Normal; });
    mention(Text::tr("This format cannot pass a tint down, and leaves out the “tintChildren” of: %1."), project.nodes,
            [](const Node &node) { return node.tintChildren; });
    return warnings;
}

} // namespace fliptween
