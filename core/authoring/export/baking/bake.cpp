#include "authoring/export/baking/bake.h"

#include "authoring/edit/names.h"
#include "authoring/export/baking/bake_curve.h"
#include "authoring/export/baking/bake_tracks.h"
#include "authoring/export/baking/node_motion.h"
#include "authoring/files/ordered_work.h"
#include "authoring/files/text.h"
#include "runtime/editing/compiled_project.h"

#include "runtime/json/object_writer.h"

#include <QScopeGuard>

#include <set>
#include <unordered_set>

namespace fliptween {
namespace {

using namespace baking;

/// The least seconds for which a shared curve that never repeats is baked.
constexpr double shortestHorizon = 10;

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
        : m_options(options), m_scene(project),
          m_rig{m_scene, options.player, SolvedMotion(m_scene), replacingAnimations(project)}, m_context(context),
          m_out(project)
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
        bakeAnimations(whole, steps);
        double horizon = shortestHorizon;
        for (const CompiledAnimation &animation : m_scene.animations())
            horizon = std::max(horizon, animation.duration);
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
        if (node.chase && !isOwnPlayer(m_options.player)) {
            m_context.warnings << Text::tr("The chase of “%1” is left out. It is kept by the json and javascript "
                                           "formats, by baked with “--fitted”, and by the Godot add-on.")
                                      .arg(qString(node.name));
        }
        if (node.chase && isOwnPlayer(m_options.player) && hasOffsetOfItsOwn(node)) {
            m_context.warnings << Text::tr("The chase of “%1” will not add its path, its ridden point or its "
                                           "scatter to the target, as those are baked into its position.")
                                      .arg(qString(node.name));
        }
        if (m_rig.solved.reachesByASkin(index)) {
            m_context.warnings << Text::tr("The reach of “%1” is baked without skins, although a skin changes a "
                                           "point that it depends on.")
                                      .arg(qString(node.name));
        }
    }

    void bakeNodes()
    {
        const std::vector<Node> &nodes = m_scene.project().nodes;
        std::unordered_set<std::string> names(m_scene.scene().nodes().begin(), m_scene.scene().nodes().end());
        const auto isTaken = [&](const std::string &name) { return !names.insert(name).second; };
        const bool keepsScales = m_rig.keepsScales();
        m_out.nodes.clear();
        // Where each instance is among the baked nodes.
        std::vector<std::size_t> places(m_scene.instances().size());
        for (std::size_t index = 0; index < nodes.size(); ++index) {
            const Node &node = nodes[index];
            const CompiledNode &compiled = m_scene.nodes()[index];
            warnOfLosses(index);
            for (std::size_t copy = 0; copy < compiled.instanceCount; ++copy) {
                Node plain{node.id, node.name, {}, {}, node.shape, folded(node.rest, node, compiled, keepsScales)};
                plain.stretchRule = keepsScales ? node.stretchRule : plain.stretchRule;
                plain.chase = isOwnPlayer(m_options.player) ? node.chase : std::nullopt;
                plain.tintChildren = node.tintChildren;
                plain.blend = node.blend;
                plain.extras = node.extras;
                if (copy > 0) {
                    plain.id = m_out.newId<Node>();
                    plain.name = edit::freeName(node.name + '#' + std::to_string(copy), isTaken);
                }
                const Vec2 shift = m_rig.restShift(m_scene.instances()[compiled.firstInstance + copy]);
                plain.rest[Property::X] += shift.x;
                plain.rest[Property::Y] += shift.y;
                if (m_rig.solved.keepsRiding(index)) {
                    plain.ride = node.ride;
                    plain.needsPoint = node.needsPoint;
                }
                for (const Property property : {Property::Rotation, Property::Visible}) {
                    if (m_rig.solved.propertiesOf(index)[bitOf(property)])
                        plain.rest.set(property, m_rig.solved.atRest(compiled.firstInstance + copy, property));
                }
                places[compiled.firstInstance + copy] = m_out.nodes.size();
                m_out.nodes.push_back(std::move(plain));
            }
        }
        for (std::size_t i = 0; i < places.size(); ++i) {
            if (const std::size_t parent = m_scene.instances()[i].parent; parent != noIndex)
                m_out.nodes[places[i]].parent = m_out.nodes[places[parent]].id;
            m_rig.nodes.push_back(m_out.nodes[places[i]]);
        }
    }

    /// What one thread makes of one animation.
    struct Motion {
        std::size_t animation;
        std::vector<BakedTrack> tracks;
        QStringList warnings;
    };

    Motion motionOf(std::size_t animation, const Progress &progress, std::atomic<std::size_t> *keysOfAll) const
    {
        Context own{.tolerance = m_options.tolerance, .progress = progress, .keysOfAllThreads = keysOfAll};
        std::vector<BakedTrack> tracks = bakeTracks(m_rig, animation, own);
        return {animation, std::move(tracks), own.warnings};
    }

    void bakeAnimations(const Progress &whole, std::size_t steps)
    {
        const std::size_t count = m_out.animations.size();
        for (std::size_t i = count > 1 && m_options.threads > 1 ? bakeSideBySide(whole, steps) : 0; i < count; ++i)
            takeAnimation(motionOf(i, whole.part(i, steps), nullptr));
    }

    /// Returns how many animations it took. It stops once the threads together hold too many keys, which bounds their
    /// memory. Baking the rest in turn then gives the same error on any number of cores.
    std::size_t bakeSideBySide(const Progress &whole, std::size_t steps)
    {
        std::size_t taken = 0;
        std::atomic<std::size_t> keysOfAll = 0;
        const Progress unseen = whole.unseen();
        OrderedWork<Motion> work(m_options.threads, [&](Motion motion) {
            whole.report(motion.animation + 1, steps);
            takeAnimation(std::move(motion));
            ++taken;
        });
        // Or a failure would wait for all the animations that have started.
        const auto stopping = qScopeGuard([&] { unseen.abandon(); });
        try {
            for (std::size_t i = 0; i < m_out.animations.size(); ++i)
                work.add([&, i] { return motionOf(i, unseen, &keysOfAll); });
            work.finish();
        } catch (const ThreadsHoldTooMany &) {
            return taken;
        }
        return taken;
    }

    void takeAnimation(Motion motion)
    {
        const CompiledAnimation &compiled = m_scene.animations()[motion.animation];
        Animation &animation = m_out.animations[motion.animation];
        const bool unrolls = m_rig.unrolls(compiled);
        animation.duration = m_rig.durationOf(compiled);
        animation.loop = unrolls ? LoopMode::Loop : compiled.loop;
        if (unrolls && !m_out.machines.empty())
            m_context.warnings << Text::tr("One pass of “%1” is now there and back, as its copies lag. A state that "
                                           "holds or blends it takes twice as long.")
                                      .arg(qString(animation.name));
        bakeEvents(compiled, animation);
        m_context.warnings << motion.warnings;

        animation.tracks.clear();
        for (BakedTrack &baked : motion.tracks) {
            m_context.subject = baked.subject;
            Track track{m_out.newId<Track>(), baked.node, baked.property,
                        Curve{m_context.adopt(std::move(baked.keys), m_out)}};
            track.extras = baked.extras;
            animation.tracks.push_back(std::move(track));
        }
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
            if (isOwnPlayer(m_options.player) && cue.node != noIndex)
                events.back().extras = std::vector<Extra>{
                    {"meta", ObjectWriter().add("node", m_scene.project().nodes[cue.node].name).finish()}};
            else if (!isOwnPlayer(m_options.player)
                     && std::exchange(senders.try_emplace(cue.name, cue.node).first->second, cue.node) != cue.node)
                m_context.warnings << Text::tr("In “%1”, the event “%2” no longer says which node it came from.")
                                          .arg(qString(animation.name), qString(cue.name));
        }
        animation.events = std::move(events);
    }

    const BakeOptions m_options;
    const CompiledProject m_scene;
    BakedRig m_rig;
    Context &m_context;
    Project m_out;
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
