#include "authoring/edit/rig/swinging.h"

#include "authoring/edit/names.h"
#include "authoring/edit/rig/bones.h"
#include "authoring/edit/tree.h"
#include "authoring/files/text.h"

namespace fliptween::edit {

std::size_t addSwing(Project &project, NodeId node)
{
    constexpr TimedSpring loose{0.35, 0.4};
    std::size_t count = 0;
    for (const NodeId id : subtreeOf(project, node)) {
        Node &member = partOf(project.nodes, id);
        const Vec2 tip = farEnd(project, member);
        if (tip == Vec2{} || (id != node && !member.ride.empty()))
            continue;
        member.swing = member.swing.value_or(Swing{tip, {loose}});
        ++count;
    }
    if (count == 0)
        fail(Text::tr("“%1” has no art and no child, so it has no end to swing.")
                 .arg(qString(partOf(project.nodes, node).name)));
    return count;
}

std::set<NodeId> swingingChain(const Project &project, NodeId node)
{
    NodeId top;
    for (const Node *at = findById(project.nodes, node); at && at->swing; at = findById(project.nodes, at->parent))
        top = at->id;
    std::set<NodeId> chain = top ? subtreeOf(project, top) : std::set<NodeId>();
    std::erase_if(chain, [&](NodeId id) { return !partOf(project.nodes, id).swing; });
    return chain;
}

} // namespace fliptween::edit
