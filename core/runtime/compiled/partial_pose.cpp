#include "runtime/compiled/partial_pose.h"

#include "runtime/compiled/placing.h"

#include <algorithm>
#include <set>

namespace fliptween {

namespace {

/// In the animation's own time. Absent if there would be more than `most`.
std::optional<std::vector<double>> breaksOfTrack(const CompiledTrack &track, double duration, std::size_t most)
{
    using Times = std::optional<std::vector<double>>;
    const auto ofSignal = [&](const Signal &signal) { return signal.breaks(0, duration, most); };
    const auto ofClip = [&](const ClipTiming &clip) -> Times {
        const auto showings = clip.showings(duration, most);
        if (!showings)
            return std::nullopt;
        std::vector<double> starts{0, duration};
        for (const ClipTiming::Showing &showing : *showings)
            starts.push_back(std::max(showing.start, 0.0));
        return starts;
    };
    return std::visit(Overloaded{ofSignal, ofClip, [&](const Following &trail) { return ofSignal(trail.target()); },
                                 [](const ColorSignal &) -> Times { return std::vector<double>(); }},
                      track.source);
}

} // namespace

PartialPose::PartialPose(const detail::SceneData &scene)
    : m_scene(scene), m_placed(scene.instances.size()), m_details(scene.instances.size())
{}

void PartialPose::focus(std::size_t instance)
{
    std::set<std::size_t> found;
    for (std::vector open{instance}; !open.empty();) {
        const std::size_t next = open.back();
        open.pop_back();
        if (next == noIndex || !found.insert(next).second)
            continue;
        open.push_back(m_scene.instances[next].parent);
        for (const CompiledReach &chain : m_scene.nodes[m_scene.instances[next].node].chains) {
            const auto [last, target] = m_scene.instancesOf(chain, next);
            open.insert(open.end(), {last, target});
        }
    }
    m_members.assign(found.begin(), found.end());
    m_solvingOrder = m_members;
    std::ranges::stable_sort(m_solvingOrder, {}, [this](std::size_t member) {
        return m_scene.nodes[m_scene.instances[member].node].solvingRank;
    });
}

void PartialPose::sample(const CompiledAnimation *animation, double time, double lead)
{
    const RigPlacer placer{m_scene, m_placed, m_details};
    for (const std::size_t member : m_members) {
        const NodeInstance &copy = m_scene.instances[member];
        const CompiledNode &node = m_scene.nodes[copy.node];
        PropertyValues values = node.rest;
        if (animation) {
            const auto localTime = [&](double lag) {
                return lag == lead && time <= animation->duration ? time : animation->localTime(time - (lag - lead));
            };
            if (const auto *tracks = animation->tracksOf(copy.node))
                animation->apply(*tracks, {time, localTime(copy.lag)}, values, member - node.firstInstance);
            if (node.swing) {
                const CopySwing &swing = animation->swings[node.swing->first + member - node.firstInstance];
                values[Property::Rotation] += swing.angles ? swing.angles->at(localTime(swing.lag)) : 0;
            }
        }
        placer.set(member, values);
    }
    for (const std::size_t member : m_solvingOrder)
        placer.solve(member);
}

std::optional<std::vector<double>> PartialPose::breaks(const CompiledAnimation &animation, double until,
                                                       std::size_t most, double lead) const
{
    std::vector<double> all{0, until};
    const auto add = [&](double time) {
        const double shown = animation.repeats() ? splitCycles(time, animation.period()).remainder : time;
        if (shown > 0 && shown < until)
            all.push_back(shown);
    };
    for (const std::size_t member : m_members) {
        const double lag = m_scene.instances[member].lag - lead;
        const auto *tracks = animation.tracksOf(m_scene.instances[member].node);
        for (const std::size_t track : tracks ? std::span(tracks->tracks) : std::span<const std::size_t>()) {
            const CompiledTrack &compiled = animation.tracks[track];
            const std::size_t copy = member - m_scene.nodes[tracks->node].firstInstance;
            const auto own = compiled.variation ? breaksOfTrack(compiled.ofCopy(copy), animation.duration, most)
                                                : breaksOfTrack(compiled, animation.duration, most);
            if (!own || all.size() > most)
                return std::nullopt;
            for (const double time : *own) {
                add(time + lag);
                if (animation.loop == LoopMode::PingPong)
                    add(animation.period() - time + lag);
            }
        }
    }
    std::ranges::sort(all);
    all.erase(std::unique(all.begin(), all.end()), all.end());
    return all;
}

} // namespace fliptween
