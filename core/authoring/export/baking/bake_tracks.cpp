#include "authoring/export/baking/bake_tracks.h"

#include "authoring/export/baking/fitted_keys.h"
#include "authoring/export/baking/node_motion.h"
#include "authoring/files/text.h"

#include <algorithm>
#include <unordered_map>

namespace fliptween::baking {
namespace {

/// Of the tolerance, what goes to the straight lines that Béziers are then fitted to.
constexpr double shareBeforeFitting = 0.15;

class TrackBaker {
public:
    TrackBaker(const BakedRig &rig, std::size_t animation, Context &context)
        : m_rig(rig), m_scene(rig.scene), m_solved(rig.solved), m_index(animation),
          m_source(m_scene.project().animations[animation]), m_compiled(m_scene.animations()[animation]),
          m_unrolls(rig.unrolls(m_compiled)), m_duration(rig.durationOf(m_compiled)), m_context(context),
          m_budgets(errorBudgetsIn(m_scene, animation, context.tolerance))
    {
        if (rig.keepsScales())
            shareAmongScales(m_budgets, m_scene, animation, readsFittedCurves(rig.player) ? shareBeforeFitting : 1);
    }

    std::vector<BakedTrack> run()
    {
        for (const CompiledAnimation::NodeTracks &tracks : m_compiled.byNode) {
            m_context.progress.report(m_motions.size(), m_compiled.byNode.size() + 1);
            describe(tracks.node);
            m_motions[tracks.node] = traced(tracks, 0);
        }
        for (std::size_t node = 0; node < m_scene.nodes().size(); ++node)
            addTracksOf(node);
        return std::move(m_tracks);
    }

private:
    void describe(std::size_t node)
    {
        m_context.subject =
            Text::tr("“%1” in “%2”").arg(qString(m_scene.project().nodes[node].name), qString(m_source.name));
    }

    NodeMotion traced(const CompiledAnimation::NodeTracks &tracks, std::size_t copy)
    {
        NodeMotion motion = traceNode(m_scene, m_index, tracks, m_budgets[tracks.node], m_context, copy);
        for (auto &[property, line] : motion)
            line = m_unrolls ? thereAndBack(line) : std::move(line);
        return motion;
    }

    NodeMotion motionOf(std::size_t instance)
    {
        const std::size_t node = m_scene.instances()[instance].node;
        const std::size_t copy = instance - m_scene.nodes()[node].firstInstance;
        const auto *tracks = m_compiled.tracksOf(node);
        if (!tracks)
            return {};
        return tracks->varies && copy > 0 ? traced(*tracks, copy) : m_motions.at(node);
    }

    /// Adds the tracks of each of a node's copies.
    void addTracksOf(std::size_t node)
    {
        const CompiledNode &placed = m_scene.nodes()[node];
        const auto drives = [&](std::size_t driven, Property property) {
            const auto found = m_motions.find(driven);
            return found != m_motions.end() && found->second.contains(property);
        };
        const bool isCarried = !m_scene.project().nodes[node].ride.empty() && drives(placed.parent, Property::Frame)
                               && !m_solved.keepsRiding(node);
        PropertySet solved = m_solved.propertiesOf(node);
        // In a layer, a track of `visible` would override the plays below.
        if (!isCarried && !drives(node, Property::Visible))
            solved.reset(bitOf(Property::Visible));
        if (!m_motions.contains(node) && !isCarried && solved.none())
            return;
        describe(node);
        const ErrorBudget &budget = m_budgets[node];
        for (std::size_t i = placed.firstInstance; i < placed.firstInstance + placed.instanceCount; ++i) {
            m_context.progress.report(m_compiled.byNode.size(), m_compiled.byNode.size() + 1);
            NodeMotion motion = motionOf(i);
            for (auto &[property, line] : motion)
                line = delayed(line, m_scene.instances()[i].lag, m_compiled.repeats());
            const Polyline frames =
                isCarried ? motionOf(m_scene.instances()[i].parent).at(Property::Frame) : Polyline();
            shift(motion, i, isCarried ? &frames : nullptr, m_compiled.repeats());
            for (const Property property : {Property::Rotation, Property::Visible}) {
                if (solved[bitOf(property)])
                    motion[property] =
                        m_solved.lineOf(m_compiled, m_duration, i, property, budget.of(property), m_context);
            }
            for (const auto &[property, line] : motion)
                addTrack(i, property, line, budget.of(property));
        }
    }

    /// Adds an instance's offset and the point that it rides. `frames` are its parent's, if they change.
    void shift(NodeMotion &motion, std::size_t index, const Polyline *frames, bool repeats) const
    {
        const NodeInstance &instance = m_scene.instances()[index];
        const Node &node = m_scene.project().nodes[instance.node];
        const Vec2 atRest = m_rig.restShift(instance);
        for (const auto &[property, axis] : {std::pair{Property::X, &Vec2::x}, {Property::Y, &Vec2::y}}) {
            const auto own = motion.find(property);
            if (own != motion.end()) {
                for (Vertex &vertex : own->second)
                    vertex.value[0] += atRest.*axis;
            }
            if (!frames)
                continue;
            Polyline carried = delayed(*frames, m_scene.instances()[instance.parent].lag, repeats);
            const double base = own == motion.end() ? m_rig.nodes[index].rest[property] : 0;
            for (Vertex &vertex : carried) {
                const Vec2 point = riddenPoint(m_scene.frame({static_cast<std::uint32_t>(vertex.value[0])}), node.ride);
                vertex.value = {base + (instance.offset + point - atRest).*axis};
            }
            motion[property] = own == motion.end() ? carried : sum(own->second, carried);
        }
    }

    void addTrack(std::size_t instance, Property property, const Polyline &line, double budget)
    {
        const Node &node = m_rig.nodes[instance];
        const auto isAtRest = [&](const Vertex &vertex) {
            return distance(vertex.value, toValue(node.rest.get(property))) < 1e-9;
        };
        // A track that holds a frame or a switch at rest is kept: in a layer, it overrides the plays below.
        // In a machine that replaces those below it, so does any track.
        const auto *own = m_compiled.tracksOf(m_scene.instances()[instance].node);
        const bool replaces = own && own->drives[bitOf(property)] && m_rig.replacing.contains(m_source.id);
        if (infoOf(property).mixing == Mixing::Weighted && !replaces && std::ranges::all_of(line, isAtRest))
            return;
        // The least change to an order can break a tie.
        std::vector<Key> keys =
            readsFittedCurves(m_rig.player) && isFittable(property)
                ? toFittedKeys(line, budget * (1 / shareBeforeFitting - 1))
                : toKeys(line, kindOf(property), property == Property::Order ? 0 : roundingFor(budget));
        if (keys.size() > 1 && keys[keys.size() - 2].value == keys.back().value && !keys.back().in)
            keys.pop_back();

        m_context.countKeys(keys.size(), mostKeys);
        BakedTrack track{node.id, property, std::move(keys), {}, m_context.subject};
        if (own) {
            for (const std::size_t index : own->tracks) {
                const Track &source = m_source.tracks[index];
                if (source.property == property && track.extras.empty())
                    track.extras = source.extras;
            }
        }
        m_tracks.push_back(std::move(track));
    }

    const BakedRig &m_rig;
    const CompiledProject &m_scene;
    /// A copy, as it keeps the pose that it last sampled.
    SolvedMotion m_solved;
    std::size_t m_index;
    const Animation &m_source;
    const CompiledAnimation &m_compiled;
    bool m_unrolls;
    double m_duration;
    Context &m_context;
    std::vector<ErrorBudget> m_budgets;
    /// By node. Each is that of its first copy.
    std::unordered_map<std::size_t, NodeMotion> m_motions;
    std::vector<BakedTrack> m_tracks;
};

} // namespace

bool BakedRig::keepsScales() const
{
    return readsFittedCurves(player) || (isOwnPlayer(player) && !scene.project().machines.empty());
}

Vec2 BakedRig::restShift(const NodeInstance &instance) const
{
    if (solved.keepsRiding(instance.node))
        return instance.offset;
    const std::size_t parent = scene.nodes()[instance.node].parent;
    const FrameId frame = parent == noIndex ? FrameId{} : scene.project().nodes[parent].rest.frame;
    return instance.offset + riddenPoint(scene.frame(frame), scene.project().nodes[instance.node].ride);
}

bool BakedRig::unrolls(const CompiledAnimation &animation) const
{
    const auto lags = [&](const CompiledAnimation::NodeTracks &tracks) {
        const CompiledNode &node = scene.nodes()[tracks.node];
        return std::ranges::any_of(std::span(scene.instances()).subspan(node.firstInstance, node.instanceCount),
                                   [](const NodeInstance &copy) { return copy.lag != 0; });
    };
    return animation.loop == LoopMode::PingPong && animation.repeats() && std::ranges::any_of(animation.byNode, lags);
}

double BakedRig::durationOf(const CompiledAnimation &animation) const
{
    return unrolls(animation) ? animation.period() : animation.duration;
}

std::vector<BakedTrack> bakeTracks(const BakedRig &rig, std::size_t animation, Context &context)
{
    return TrackBaker(rig, animation, context).run();
}

} // namespace fliptween::baking
