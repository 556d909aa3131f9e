#include "authoring/edit/tracks/box_spans.h"

#include "authoring/edit/rounding.h"
#include "authoring/edit/tracks/posing.h"
#include "runtime/compiled/compiled_animation.h"

#include <numeric>

namespace fliptween::edit {

namespace {

/// Of one track. No screen could show more.
constexpr std::size_t mostChanges = 5000;

void addChangeTimes(const CompiledTrack &track, double duration, std::vector<double> &times)
{
    if (const auto *clip = std::get_if<ClipTiming>(&track.source)) {
        for (const ClipTiming::Showing &showing :
             clip->showings(duration, mostChanges).value_or(std::vector<ClipTiming::Showing>()))
            times.push_back(std::max(0.0, showing.start));
    } else if (const auto *signal = std::get_if<Signal>(&track.source)) {
        std::ranges::copy(signal->breaks(0, duration, mostChanges).value_or(std::vector<double>()),
                          std::back_inserter(times));
    }
}

} // namespace

std::map<std::string, std::vector<TimeSpan>> boxSpans(const CompiledProject &scene, AnimationId id, NodeId node)
{
    const CompiledAnimation &animation = scene.animations()[scene.indexOf(id)];
    std::vector<NodeId> lineage;
    std::vector<double> times{0, animation.duration};
    for (NodeId member = node; member; member = scene.project().nodes[scene.indexOf(member)].parent) {
        lineage.push_back(member);
        const auto *own = animation.tracksOf(scene.indexOf(member));
        for (const std::size_t index : own ? own->tracks : std::vector<std::size_t>()) {
            const CompiledTrack &track = animation.tracks[index];
            if (track.property == Property::Visible || (track.property == Property::Frame && member == node))
                addChangeTimes(track, animation.duration, times);
        }
    }
    sortAndMergeTimes(times);

    std::map<std::string, std::vector<TimeSpan>> spans;
    for (std::size_t i = 0; i + 1 < times.size(); ++i) {
        const double time = std::midpoint(times[i], times[i + 1]);
        const FrameId frame = valuesAt(scene, {id, node, time}).frame;
        if (!frame || scene.sourceFrame(frame).boxes.empty())
            continue;
        const bool isShown = std::ranges::all_of(
            lineage, [&](NodeId member) { return valuesAt(scene, {id, member, time}).isOn(Property::Visible); });
        for (const NamedBox &box : scene.sourceFrame(frame).boxes) {
            std::vector<TimeSpan> &own = spans[box.name];
            if (isShown && !own.empty() && own.back().to == times[i])
                own.back().to = times[i + 1];
            else if (isShown)
                own.push_back({times[i], times[i + 1]});
        }
    }
    return spans;
}

} // namespace fliptween::edit
