#include "authoring/export/flat_rig.h"

#include "authoring/edit/sprites/frame_uses.h"
#include "authoring/export/baking/bake.h"
#include "authoring/export/baking/solved_motion.h"
#include "authoring/files/text.h"

#include <algorithm>
#include <map>

namespace fliptween {

Project inRestOrder(Project project, QStringList &warnings)
{
    std::vector<std::string> keyed;
    for (const Animation &animation : project.animations) {
        if (std::ranges::count(animation.tracks, Property::Order, &Track::property) > 0)
            keyed.push_back(animation.name);
    }
    edit::addLoss(warnings,
                  Text::tr("This format draws in the order of the rest pose. The “order” tracks are left out of: %1."),
                  keyed);
    if (std::ranges::all_of(project.nodes, [](const Node &node) { return node.rest[Property::Order] == 0; }))
        return project;

    const Pose rest(CompiledProject(project).scene());
    std::map<NodeId, double> depths;
    for (const Node &node : project.nodes)
        depths[node.id] = rest.details(node.name).drawOrder;
    std::ranges::stable_sort(project.nodes, {}, [&](const Node &node) { return depths[node.id]; });
    return project;
}

Project withFlatRig(const Project &project, double tolerance, int threads, const Progress &progress,
                    QStringList &warnings)
{
    Project bare = project;
    bare.skins.clear();
    const CompiledProject scene(bare);
    const baking::SolvedMotion solved(scene);
    bool needsBaking = std::ranges::any_of(scene.animations(), [](const CompiledAnimation &animation) {
        return std::ranges::any_of(animation.byNode, &CompiledAnimation::NodeTracks::varies);
    });
    for (std::size_t node = 0; node < bare.nodes.size(); ++node)
        needsBaking = needsBaking || solved.propertiesOf(node).any();
    return inRestOrder(
        needsBaking
            ? bake(bare, {.tolerance = tolerance, .keepsSharedCurves = false, .threads = threads}, progress, &warnings)
            : std::move(bare),
        warnings);
}

} // namespace fliptween
