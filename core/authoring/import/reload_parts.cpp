#include "authoring/import/reload_parts.h"

#include "authoring/edit/names.h"
#include "authoring/edit/rig/bones.h"
#include "authoring/edit/scene/nodes.h"
#include "authoring/edit/sprites/marks.h"
#include "authoring/edit/tree.h"
#include "authoring/files/text.h"
#include "authoring/import/add_parts.h"
#include "runtime/editing/compiled_project.h"
#include "runtime/motion/two_bones.h"

namespace fliptween {

namespace {

class LayerFollower {
public:
    LayerFollower(Project &project, const std::vector<ImportedArt::Part> &parts, const std::vector<Frame> &before)
        : m_project(project)
    {
        for (const Frame &frame : before)
            m_oldDepths.emplace(frame.id, m_oldDepths.size());
        for (const ImportedArt::Part &part : parts) {
            if (part.frames.empty())
                continue;
            const auto shows = [&](const Node &node) { return std::ranges::count(part.frames, node.rest.frame) > 0; };
            const auto node = std::ranges::find_if(project.nodes, shows);
            const auto old = std::ranges::find_if(part.frames, [&](FrameId id) { return m_oldDepths.contains(id); });
            m_layers.push_back({&part, node == project.nodes.end() ? NodeId{} : node->id,
                                old == part.frames.end() ? FrameId{} : *old});
        }
    }

    QStringList run()
    {
        restack();
        std::vector<std::string> added;
        for (const Layer &layer : m_layers) {
            if (layer.oldFrame)
                setPivots(layer, m_project.frame(layer.oldFrame)->pivotOrCentre());
        }
        for (std::size_t i = 0; i < m_layers.size(); ++i) {
            // A layer whose node was deleted here does not come back.
            if (!m_layers[i].oldFrame && placeNewLayer(i))
                added.push_back(m_layers[i].part->name);
        }

        std::map<std::string, AnimationId> animations;
        for (const Animation &animation : m_project.animations)
            animations[animation.name] = animation.id;
        for (const Layer &layer : m_layers) {
            for (const auto &[tag, clip] : layer.part->clips) {
                if (layer.node)
                    playPartClip(m_project, layer.node, clip, tag, animations);
            }
        }
        QStringList news;
        edit::addLoss(news, Text::tr("New layers, each linked to the part that it covers most, or else the next: %1."),
                      added);
        return news;
    }

private:
    struct Layer {
        const ImportedArt::Part *part;
        /// The first node that rests on one of its frames, if any.
        NodeId node;
        /// The first of its frames that was there before. No id for a new layer.
        FrameId oldFrame;
    };

    /// On the layer's new frames.
    void setPivots(const Layer &layer, Vec2 pivot)
    {
        for (const FrameId id : layer.part->frames) {
            if (!m_oldDepths.contains(id))
                edit::placeMarks(m_project, id, {}, {}, {pivot});
        }
    }

    /// The layers' nodes swap their places in the list, if the art has them in another order than it had.
    void restack()
    {
        std::vector<Layer> known;
        std::ranges::copy_if(m_layers, std::back_inserter(known),
                             [](const Layer &layer) { return layer.node && layer.oldFrame; });
        if (std::ranges::is_sorted(known, {}, [this](const Layer &layer) { return m_oldDepths[layer.oldFrame]; }))
            return;
        const std::vector<Node> nodes = m_project.nodes;
        auto next = known.begin();
        for (Node &node : m_project.nodes) {
            if (std::ranges::count(known, node.id, &Layer::node) > 0)
                node = edit::partOf(nodes, (next++)->node);
        }
    }

    /// The layer with a node whose art a new one covers most. Null if it touches none.
    const Layer *bearerOf(const Layer &added) const
    {
        const auto boundsOf = [&](const Layer &layer) {
            return edit::drawnBounds(*m_project.frame(layer.part->frames.front()));
        };
        const Layer *bearer = nullptr;
        double most = 0;
        for (const Layer &layer : m_layers) {
            if (const QRectF shared = boundsOf(layer) & boundsOf(added);
                layer.node && shared.width() * shared.height() > most) {
                most = shared.width() * shared.height();
                bearer = &layer;
            }
        }
        return bearer;
    }

    /// The nearest layer that has a node: behind it, or else in front. Null if there is none.
    const Layer *neighbourOf(std::size_t index) const
    {
        for (std::size_t i = index; i-- > 0;) {
            if (m_layers[i].node)
                return &m_layers[i];
        }
        const auto next =
            std::ranges::find_if(m_layers, [](const Layer &layer) { return static_cast<bool>(layer.node); });
        return next == m_layers.end() ? nullptr : &*next;
    }

    /// Returns whether it needed a new node.
    bool placeNewLayer(std::size_t index)
    {
        Layer &layer = m_layers[index];
        const Layer *beside = neighbourOf(index);
        if (!beside)
            return false;
        const Layer *bearer = bearerOf(layer);
        const Node neighbour = edit::partOf(m_project.nodes, (bearer ? bearer : beside)->node);
        const Vec2 origin = m_project.frame(neighbour.rest.frame)->pivotOrCentre();
        const FrameId frame = layer.part->frames.front();

        // A layer that was hidden for a while finds its node again, and its pivot where that node stands.
        if (Node *bare = findByName(m_project.nodes, layer.part->name); bare && !bare->hasArt()) {
            const Pose rest(CompiledProject(m_project).scene());
            const Vec2 place =
                unmap(rest.node(neighbour.name).world, rest.node(bare->name).world.map({})).value_or(Vec2{});
            bare->rest.frame = frame;
            layer.node = bare->id;
            setPivots(layer, origin + place);
            return false;
        }

        layer.node = edit::addNode(m_project, layer.part->name, neighbour.id);
        const Vec2 position = m_project.frame(frame)->pivotOrCentre() - origin;
        PropertyValues &rest = m_project.nodes.back().rest;
        rest.frame = frame;
        rest[Property::X] = position.x;
        rest[Property::Y] = position.y;
        edit::reorder(m_project.nodes, layer.node, beside->node, beside < &layer);
        return true;
    }

    Project &m_project;
    std::map<FrameId, std::size_t> m_oldDepths;
    std::vector<Layer> m_layers;
};

} // namespace

QStringList followLayers(Project &project, const std::vector<ImportedArt::Part> &parts,
                         const std::vector<Frame> &before)
{
    return LayerFollower(project, parts, before).run();
}

} // namespace fliptween
