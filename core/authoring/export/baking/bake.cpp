#include "authoring/export/baking/bake.h"

#include "authoring/edit/names.h"
#include "authoring/export/baking/bake_curve.h"
#include "authoring/export/baking/fitted_keys.h"
#include "authoring/export/baking/node_motion.h"
#include "authoring/export/baking/solved_motion.h"
#include "authoring/files/text.h"
#include "runtime/editing/compiled_project.h"

#include "runtime/json/object_writer.h"

#include <set>
#include <unordered_set>

namespace fliptween {
namespace {

using namespace baking;

/// The least seconds for which a shared curve that never repeats is baked.
constexpr double shortestHorizon = 10;

/// Of the tolerance, what goes to the straight lines that Béziers are then fitted to.
constexpr double shareBeforeFitting = 0.15;

/// Those of the further machines that do not add.
std::set<AnimationId> replacingAnimations(const Project &project)
{
    std::set<AnimationId> all;
    for (std::size_t i = 1; i < project.machines.size(); ++i) {
        for (const State &state : project.machines[i].states) {
            if (!project.machines[i].add)
                forEachAnimationId(state, [&](AnimationId id) { all.insert(id); });
        }
    }
    return all;
}

bool hasOffsetOfItsOwn(const Node &node)
{
    return !node.path.empty() || !node.ride.empty() || (node.copies && node.copies->scatter != Vec2());
}

class Baker {
public:
    Baker(const Project &project, const BakeOptions &options, Context &context)
        : m_options(options), m_scene(project), m_solved(m_scene), m_context(context), m_out(project)
    {}

    Project run()
    {
        const Progress whole = m_context.progress;
        const std::size_t steps = m_out.animations.size() + 1;
        if (!m_options.keepsSharedCurves)
            m_out.curves.clear();
        for (Clip &clip : m_out.clips) {
            for (ClipFrame &entry : clip.frames.edit())
                entry.events.clear();
        }
        bakeNodes();
        double horizon = shortestHorizon;
        for (std::size_t i = 0; i < m_out.animations.size(); ++i) {
            m_context.progress = whole.part(i, steps);
            bakeAnimation(i);
            horizon = std::max(horizon, m_scene.animations()[i].duration);
        }
        m_context.progress = whole.part(steps - 1, steps);
        for (std::size_t i = 0; i < m_out.curves.size(); ++i) {
            SharedCurve &shared = m_out.curves[i];
            m_context.progress.report(i, m_out.curves.size());
            m_context.subject = Text::tr("The curve “%1”").arg(qString(shared.name));
            shared.curve = bakeCurve(shared.curve, horizon, m_out, m_context);
        }
        whole.report(steps, steps);
        return std::move(m_out);
    }

private:
    void warnOfLosses(std::size_t index)
    {
        const Node &node = m_scene.project().nodes[index];
        if (node.chase && !m_options.isForPlayers) {
            m_context.warnings << Text::tr("The chase of “%1” is left out: it needs the json or the javascript format.")
                                      .arg(qString(node.name));
        }
        if (node.chase && m_options.isForPlayers && hasOffsetOfItsOwn(node)) {
            m_context.warnings << Text::tr("The chase of “%1” will not add its path, its ridden point or its "
                                           "scatter to the target, as those are baked into its position.")
                                      .arg(qString(node.name));
        }
        if (m_solved.reachesByASkin(index)) {
            m_context.warnings << Text::tr("The reach of “%1” is baked without skins, although a skin changes a "
                                           "point that it depends on.")
                                      .arg(qString(node.name));
        }
    }

    /// Whether `scale` and `stretch` stay properties of their own. The first release's player cannot read them, and
    /// cannot read machines either.
    bool keepsScales() const { return m_options.isFitted || (m_options.isForPlayers && !m_out.machines.empty()); }

    /// A copy's offset, and the point that it rides while its parent is at rest.
    Vec2 restShift(const NodeInstance &instance) const
    {
        if (m_solved.keepsRiding(instance.node))
            return instance.offset;
        const std::size_t parent = m_scene.nodes()[instance.node].parent;
        const FrameId frame = parent == noIndex ? FrameId{} : m_scene.project().nodes[parent].rest.frame;
        return instance.offset + riddenPoint(m_scene.frame(frame), m_scene.project().nodes[instance.node].ride);
    }

    void bakeNodes()
    {
        const std::vector<Node> &nodes = m_scene.project().nodes;
        std::unordered_set<std::string> names(m_scene.scene().nodes().begin(), m_scene.scene().nodes().end());
        const auto isTaken = [&](const std::string &name) { return !names.insert(name).second; };
        m_out.nodes.clear();
        m_places.resize(m_scene.instances().size());
        for (std::size_t index = 0; index < nodes.size(); ++index) {
            const Node &node = nodes[index];
            const CompiledNode &compiled = m_scene.nodes()[index];
            warnOfLosses(index);
            for (std::size_t copy = 0; copy < compiled.instanceCount; ++copy) {
                Node plain{node.id, node.name, {}, {}, node.shape, folded(node.rest, node, compiled, keepsScales())};
                plain.stretchRule = keepsScales() ? node.stretchRule : plain.stretchRule;
                plain.chase = m_options.isForPlayers ? node.chase : std::nullopt;
                plain.tintChildren = node.tintChildren;
                plain.blend = node.blend;
                plain.extras = node.extras;
                if (copy > 0) {
                    plain.id = m_out.newId<Node>();
                    plain.name = edit::freeName(node.name + '#' + std::to_string(copy), isTaken);
                }
                const Vec2 shift = restShift(m_scene.instances()[compiled.firstInstance + copy]);
                plain.rest[Property::X] += shift.x;
                plain.rest[Property::Y] += shift.y;
                if (m_solved.keepsRiding(index)) {
                    plain.ride = node.ride;
                    plain.needsPoint = node.needsPoint;
                }
                for (const Property property : {Property::Rotation, Property::Visible}) {
                    if (m_solved.propertiesOf(index)[bitOf(property)])
                        plain.rest.set(property, m_solved.atRest(compiled.firstInstance + copy, property));
                }
                m_places[compiled.firstInstance + copy] = m_out.nodes.size();
                m_out.nodes.push_back(std::move(plain));
            }
        }
        for (std::size_t i = 0; i < m_places.size(); ++i) {
            if (const std::size_t parent = m_scene.instances()[i].parent; parent != noIndex)
                m_out.nodes[m_places[i]].parent = m_out.nodes[m_places[parent]].id;
        }
    }

    /// Whether a ping-pong's way back is not its way out in reverse.
    bool turnsUnevenly(const CompiledAnimation &animation) const
    {
        const auto lags = [&](const CompiledAnimation::NodeTracks &tracks) {
            const CompiledNode &node = m_scene.nodes()[tracks.node];
            return std::ranges::any_of(std::span(m_scene.instances()).subspan(node.firstInstance, node.instanceCount),
                                       [](const NodeInstance &copy) { return copy.lag != 0; });
        };
        return animation.loop == LoopMode::PingPong && animation.repeats()
               && std::ranges::any_of(animation.byNode, lags);
    }

    /// What the nodes of one animation share while they are baked.
    struct Tracing {
        std::size_t animation;
        bool unrolls;
        std::vector<ErrorBudget> budgets;
        /// Each is that of the node's first copy.
        std::unordered_map<std::size_t, NodeMotion> motions = {};
    };

    void bakeAnimation(std::size_t index)
    {
        const CompiledAnimation &compiled = m_scene.animations()[index];
        Animation &animation = m_out.animations[index];
        const bool unrolls = turnsUnevenly(compiled);
        animation.duration = unrolls ? compiled.period() : compiled.duration;
        animation.loop = unrolls ? LoopMode::Loop : compiled.loop;
        if (unrolls && !m_out.machines.empty())
            m_context.warnings << Text::tr("One pass of “%1” is now there and back, as its copies lag. A state that "
                                           "holds or blends it takes twice as long.")
                                      .arg(qString(animation.name));
        animation.tracks.clear();
        bakeEvents(compiled, animation);

        Tracing tracing{index, unrolls, errorBudgetsIn(m_scene, index, m_context.tolerance)};
        if (keepsScales())
            prepareForFitting(tracing.budgets, m_scene, index, m_options.isFitted ? shareBeforeFitting : 1);
        for (const CompiledAnimation::NodeTracks &tracks : compiled.byNode) {
            m_context.progress.report(tracing.motions.size(), compiled.byNode.size() + 1);
            describe(tracks.node, index);
            tracing.motions[tracks.node] = traced(tracing, tracks, 0);
        }
        for (std::size_t node = 0; node < m_scene.nodes().size(); ++node)
            bakeTracks(tracing, node);
    }

    void describe(std::size_t node, std::size_t animation)
    {
        m_context.subject =
            Text::tr("“%1” in “%2”")
                .arg(qString(m_scene.project().nodes[node].name), qString(m_out.animations[animation].name));
    }

    NodeMotion traced(const Tracing &tracing, const CompiledAnimation::NodeTracks &tracks, std::size_t copy)
    {
        NodeMotion motion =
            traceNode(m_scene, tracing.animation, tracks, tracing.budgets[tracks.node], m_context, copy);
        for (auto &[property, line] : motion)
            line = tracing.unrolls ? thereAndBack(line) : std::move(line);
        return motion;
    }

    NodeMotion motionOf(const Tracing &tracing, std::size_t instance)
    {
        const std::size_t node = m_scene.instances()[instance].node;
        const std::size_t copy = instance - m_scene.nodes()[node].firstInstance;
        const auto *tracks = m_scene.animations()[tracing.animation].tracksOf(node);
        if (!tracks)
            return {};
        return tracks->varies && copy > 0 ? traced(tracing, *tracks, copy) : tracing.motions.at(node);
    }

    /// Adds the tracks of each of a node's copies.
    void bakeTracks(const Tracing &tracing, std::size_t node)
    {
        const CompiledAnimation &compiled = m_scene.animations()[tracing.animation];
        const CompiledNode &placed = m_scene.nodes()[node];
        const auto drives = [&](std::size_t driven, Property property) {
            const auto found = tracing.motions.find(driven);
            return found != tracing.motions.end() && found->second.contains(property);
        };
        const bool isCarried = !m_scene.project().nodes[node].ride.empty() && drives(placed.parent, Property::Frame)
                               && !m_solved.keepsRiding(node);
        PropertySet solved = m_solved.propertiesOf(node);
        // In a layer, a track of `visible` would override the plays below.
        if (!isCarried && !drives(node, Property::Visible))
            solved.reset(bitOf(Property::Visible));
        if (!tracing.motions.contains(node) && !isCarried && solved.none())
            return;
        describe(node, tracing.animation);
        const ErrorBudget &budget = tracing.budgets[node];
        const double duration = *m_out.animations[tracing.animation].duration;
        for (std::size_t i = placed.firstInstance; i < placed.firstInstance + placed.instanceCount; ++i) {
            m_context.progress.report(compiled.byNode.size(), compiled.byNode.size() + 1);
            NodeMotion motion = motionOf(tracing, i);
            for (auto &[property, line] : motion)
                line = delayed(line, m_scene.instances()[i].lag, compiled.repeats());
            const Polyline frames =
                isCarried ? motionOf(tracing, m_scene.instances()[i].parent).at(Property::Frame) : Polyline();
            shift(motion, i, isCarried ? &frames : nullptr, compiled.repeats());
            for (const Property property : {Property::Rotation, Property::Visible}) {
                if (solved[bitOf(property)])
                    motion[property] = m_solved.lineOf(compiled, duration, i, property, budget.of(property), m_context);
            }
            for (const auto &[property, line] : motion)
                addTrack(tracing.animation, i, property, line, budget.of(property));
        }
    }

    /// Adds an instance's offset and the point that it rides. `frames` are its parent's, if they change.
    void shift(NodeMotion &motion, std::size_t index, const Polyline *frames, bool repeats) const
    {
        const NodeInstance &instance = m_scene.instances()[index];
        const Node &node = m_scene.project().nodes[instance.node];
        const Vec2 atRest = restShift(instance);
        for (const auto &[property, axis] : {std::pair{Property::X, &Vec2::x}, {Property::Y, &Vec2::y}}) {
            const auto own = motion.find(property);
            if (own != motion.end()) {
                for (Vertex &vertex : own->second)
                    vertex.value[0] += atRest.*axis;
            }
            if (!frames)
                continue;
            Polyline carried = delayed(*frames, m_scene.instances()[instance.parent].lag, repeats);
            const double base = own == motion.end() ? m_out.nodes[m_places[index]].rest[property] : 0;
            for (Vertex &vertex : carried) {
                const Vec2 point = riddenPoint(m_scene.frame({static_cast<std::uint32_t>(vertex.value[0])}), node.ride);
                vertex.value = {base + (instance.offset + point - atRest).*axis};
            }
            motion[property] = own == motion.end() ? carried : sum(own->second, carried);
        }
    }

    void addTrack(std::size_t animation, std::size_t instance, Property property, const Polyline &line, double budget)
    {
        const Node &node = m_out.nodes[m_places[instance]];
        const auto isAtRest = [&](const Vertex &vertex) {
            return distance(vertex.value, toValue(node.rest.get(property))) < 1e-9;
        };
        // A track that holds a frame or a switch at rest is kept: in a layer, it overrides the plays below.
        // In a machine that replaces those below it, so does any track.
        const auto *own = m_scene.animations()[animation].tracksOf(m_scene.instances()[instance].node);
        const bool replaces =
            own && own->drives[bitOf(property)] && m_replacing.contains(m_out.animations[animation].id);
        if (infoOf(property).mixing == Mixing::Weighted && !replaces && std::ranges::all_of(line, isAtRest))
            return;
        // The least change to an order can break a tie.
        std::vector<Key> keys =
            m_options.isFitted && isFittable(property)
                ? toFittedKeys(line, budget * (1 / shareBeforeFitting - 1))
                : toKeys(line, kindOf(property), property == Property::Order ? 0 : roundingFor(budget));
        if (keys.size() > 1 && keys[keys.size() - 2].value == keys.back().value && !keys.back().in)
            keys.pop_back();

        Track track{m_out.newId<Track>(), node.id, property, Curve{m_context.adopt(std::move(keys), m_out)}};
        if (own) {
            for (const std::size_t index : own->tracks) {
                const Track &source = m_scene.project().animations[animation].tracks[index];
                if (source.property == property && track.extras.empty())
                    track.extras = source.extras;
            }
        }
        m_out.animations[animation].tracks.push_back(std::move(track));
    }

    void bakeEvents(const CompiledAnimation &compiled, Animation &animation)
    {
        std::map<std::pair<double, std::string>, Extras> extras;
        for (const Marker &marker : animation.events)
            extras.emplace(std::pair{marker.time, marker.name}, marker.extras);
        std::map<std::string_view, std::size_t> senders;
        std::vector<Marker> events;
        for (const Cue &cue : compiled.cues) {
            if (cue.time > *animation.duration)
                break; // A ping-pong's way back.
            const auto own = extras.find({cue.time, cue.name});
            const double time = std::min(std::round(cue.time * 1e12) / 1e12, *animation.duration);
            events.push_back({m_out.newId<Marker>(), time, cue.name, own == extras.end() ? Extras() : own->second});
            if (m_options.isForPlayers && cue.node != noIndex)
                events.back().extras = std::vector<Extra>{
                    {"meta", ObjectWriter().add("node", m_scene.project().nodes[cue.node].name).finish()}};
            else if (!m_options.isForPlayers
                     && std::exchange(senders.try_emplace(cue.name, cue.node).first->second, cue.node) != cue.node)
                m_context.warnings << Text::tr("In “%1”, the event “%2” no longer says which node it came from.")
                                          .arg(qString(animation.name), qString(cue.name));
        }
        animation.events = std::move(events);
    }

    const BakeOptions m_options;
    const CompiledProject m_scene;
    SolvedMotion m_solved;
    Context &m_context;
    Project m_out;
    /// Where each instance is among the baked nodes.
    std::vector<std::size_t> m_places;
    const std::set<AnimationId> m_replacing = replacingAnimations(m_scene.project());
};

} // namespace

Project bake(const Project &project, const BakeOptions &options, const Progress &progress, QStringList *warnings)
{
    if (!(options.tolerance > 0) || !std::isfinite(options.tolerance))
        fail(Text::tr("The tolerance must be a number above 0."));
    Context context{options.tolerance, progress};
    Project baked = Baker(project, options, context).run();
    context.warnings.removeDuplicates();
    if (warnings)
        *warnings << context.warnings;
    return baked;
}

} // namespace fliptween
