#include "authoring/edit/clipboard/paste.h"

#include "authoring/edit/clipboard/adoption.h"
#include "authoring/edit/clipboard/paste_motion.h"
#include "authoring/edit/names.h"
#include "authoring/edit/rounding.h"
#include "authoring/edit/scene/arrange.h"
#include "authoring/edit/scene/nodes.h"
#include "authoring/edit/tracks/animations.h"
#include "authoring/edit/tracks/sounds.h"
#include "authoring/files/text.h"
#include "runtime/editing/compiled_project.h"
#include "runtime/model/validate.h"

namespace fliptween::edit {

namespace {

/// Adds copied nodes and animations. Parts that they refer to are found by name.
class PartsPaste {
public:
    PartsPaste(Project &project, const Excerpt &excerpt)
        : m_project(project), m_excerpt(excerpt), m_from(excerpt.project), m_adoption(project, m_from)
    {
        for (const Node &node : m_from.nodes) {
            if (const Node *same = findByName(project.nodes, node.name))
                m_nodes[node.id] = same->id;
        }
    }

    Pasted addNodes()
    {
        const std::set<NodeId> members = withOwnTargets(m_from, subtreesOf(m_from, m_excerpt.roots));
        const auto before = CompiledProject::withoutSwings(m_project);
        for (const NodeId member : members)
            m_nodes[member] = m_project.newId<Node>();
        for (const Animation &animation : m_from.animations) {
            if (!animation.tracks.empty() && !findByName(m_project.animations, animation.name))
                addEmptyCopy(animation);
        }
        for (const Node &node : m_from.nodes) {
            if (members.contains(node.id))
                addCopy(node);
        }
        for (const Animation &animation : m_from.animations)
            addTracks(animation, named(animation.id));
        Pasted pasted;
        pasted.omissions = keepLengths(before);
        for (const Node &node : m_from.nodes) {
            if (node.reach && members.contains(node.id) && !members.contains(node.reach->target))
                pasted.omissions
                    << Text::tr("\"%1\" no longer reaches, as its target was not copied.").arg(qString(node.name));
        }
        for (const NodeId root : m_excerpt.roots)
            pasted.nodes.push_back(m_nodes[root]);
        return pasted;
    }

    Pasted addAnimation()
    {
        const Animation &animation = m_from.animations.front();
        const AnimationId id = addEmptyCopy(animation);
        partOf(m_project.animations, id).next = animation.next == animation.id ? id : named(animation.next);
        // A missing node comes with its missing parents, and with all their children, whether those move or not.
        std::set<NodeId> missing;
        for (const Track &track : animation.tracks) {
            NodeId top;
            for (NodeId node = track.node; node && !m_nodes.contains(node) && !missing.contains(node);
                 node = partOf(m_from.nodes, node).parent)
                top = node;
            if (top)
                missing.merge(subtreeOf(m_from, top));
        }
        std::erase_if(missing, [this](NodeId node) { return m_nodes.contains(node); });
        for (const NodeId node : missing)
            m_nodes[node] = m_project.newId<Node>();
        for (const Node &node : m_from.nodes) {
            if (missing.contains(node.id))
                addCopy(node);
        }
        addTracks(animation, id);
        return {.animation = id};
    }

private:
    /// An animation that takes its length from its tracks must not grow with those of a pasted node.
    QStringList keepLengths(const CompiledProject &before)
    {
        QStringList cut;
        // What is invalid is refused afterwards, with its cause.
        if (!validate(m_project, before.project()).empty())
            return cut;
        const auto after = CompiledProject::draft(m_project, before, {});
        for (std::size_t i = 0; i < before.animations().size(); ++i) {
            if (const double length = before.animations()[i].duration;
                length > 0 && after.animations()[i].duration > length + instant) {
                m_project.animations[i].duration = snapToDecimal(length);
                cut << Text::tr("\"%1\" keeps its length, although the pasted motion is longer.")
                           .arg(qString(m_project.animations[i].name));
            }
        }
        return cut;
    }

    /// This project's animation with the name of that copied one, if any.
    AnimationId named(AnimationId copied) const
    {
        const Animation *same =
            copied ? findByName(m_project.animations, partOf(m_from.animations, copied).name) : nullptr;
        return same ? same->id : AnimationId{};
    }

    AnimationId addEmptyCopy(Animation animation)
    {
        animation.id = m_project.newId<Animation>();
        animation.name = freeNameIn(m_project.animations, animation.name);
        animation.next = {};
        animation.tracks.clear();
        for (Marker &marker : animation.events.edit())
            marker.id = m_project.newId<Marker>();
        return m_project.animations.emplace_back(std::move(animation)).id;
    }

    void addCopy(Node node)
    {
        node.id = m_nodes[node.id];
        node.name = freeNameIn(m_project.nodes, node.name);
        node.parent = m_nodes.contains(node.parent) ? m_nodes[node.parent] : NodeId{};
        node.ride = node.parent ? node.ride : std::string();
        node.needsPoint = node.needsPoint && node.parent;
        if (node.reach && m_nodes.contains(node.reach->target)) {
            node.reach->target = m_nodes[node.reach->target];
            node.reach->bones = node.parent ? node.reach->bones : 1;
        } else {
            node.reach.reset();
        }
        node.rest.frame = m_adoption.frame(node.rest.frame);
        if (node.chase) {
            node.chase->moving = named(node.chase->moving);
            node.chase->arrived = named(node.chase->arrived);
        }
        m_project.nodes.push_back(std::move(node));
    }

    void addTracks(const Animation &copied, AnimationId id)
    {
        for (const Track &track : copied.tracks)
            partOf(m_project.animations, id).tracks.push_back(m_adoption.track(track, m_nodes[track.node]));
    }

    Project &m_project;
    const Excerpt &m_excerpt;
    const Project &m_from;
    Adoption m_adoption;
    /// From the excerpt's nodes to the project's.
    std::map<NodeId, NodeId> m_nodes;
};

Pasted pasteParts(Project &project, const Excerpt &excerpt, const PasteTarget &target)
{
    using Kind = Excerpt::Kind;
    const bool isPlain = target.mode == PasteMode::Plain;
    if (isPlain && excerpt.kind == Kind::Nodes)
        return PartsPaste(project, excerpt).addNodes();
    if (excerpt.project.animations.empty())
        fail(Text::tr("The clipboard holds no motion."));
    if (isPlain && excerpt.kind == Kind::Animation)
        return PartsPaste(project, excerpt).addAnimation();

    PasteTarget place = target;
    place.animation = ensureAnimation(project, target.animation);
    Pasted pasted = isPlain && excerpt.kind == Kind::Events ? Pasted{} : pasteMotion(project, excerpt, place);
    pasted.animation = place.animation;
    for (const Marker &marker :
         excerpt.kind == Kind::Events ? excerpt.project.animations.front().events : SharedList<Marker>())
        pasted.markers.insert(addMarker(project, place.animation, place.time + marker.time, marker.name));
    return pasted;
}

} // namespace

Pasted paste(Project &project, const Excerpt &excerpt, const PasteTarget &target)
{
    Pasted pasted = pasteParts(project, excerpt, target);
    adoptSounds(project, excerpt.project);
    return pasted;
}

} // namespace fliptween::edit
