#include "widgets/timeline/timeline_rows.h"

#include "authoring/edit/tree.h"
#include "widgets/timeline/frame_lane.h"
#include "widgets/workspace/workspace.h"

#include <numeric>

namespace fliptween {

std::vector<TimelineRow> curveRows(const Workspace &workspace)
{
    const Document &document = workspace.document;
    // Among all nodes' tracks the lane follows the selection, and the rows must not move with it.
    const Track *inLane = workspace.listsAllNodes() ? nullptr : laneTrack(workspace);
    std::vector<TimelineRow> rows;
    for (const Track *track : workspace.listedTracks()) {
        if (track != inLane || !document.project().clipOf(*track))
            rows.push_back({TimelineRow::Kind::Track,
                            track->id.number,
                            track->node,
                            {static_cast<std::size_t>(track - document.animation()->tracks.data())}});
    }
    return rows;
}

std::vector<TimelineRow> dopeSheetRows(const Document &document, const std::set<NodeId> &folded)
{
    using Kind = TimelineRow::Kind;
    const Animation *animation = document.animation();
    if (!animation)
        return {};
    const bool hasBoxes = std::ranges::any_of(document.project().sheets, [](const Sheet &sheet) {
        return std::ranges::any_of(sheet.frames, [](const Frame &frame) { return !frame.boxes.empty(); });
    });
    std::uint32_t spareId = std::numeric_limits<std::uint32_t>::max();
    TimelineRow summary{Kind::Summary, spareId, {}, std::vector<std::size_t>(animation->tracks.size()), false};
    std::iota(summary.tracks.begin(), summary.tracks.end(), 0);
    std::vector<TimelineRow> rows;
    for (const auto &[node, depth] : edit::treeOrder(document.project())) {
        const auto *own = document.compiledAnimation()->tracksOf(document.compiled().indexOf(node->id));
        const auto boxes = hasBoxes ? edit::boxSpans(document.compiled(), animation->id, node->id)
                                    : std::map<std::string, std::vector<edit::TimeSpan>>();
        if (!own && boxes.empty())
            continue;
        const std::vector<std::size_t> tracks = own ? own->tracks : std::vector<std::size_t>();
        rows.push_back({Kind::Node, node->id.number, node->id, tracks, !folded.contains(node->id)});
        if (!rows.back().isOpen)
            continue;
        summary.isOpen = true;
        for (const std::size_t track : tracks)
            rows.push_back({Kind::Track, animation->tracks[track].id.number, node->id, {track}});
        for (const auto &[name, spans] : boxes)
            rows.push_back({.kind = Kind::Box, .id = --spareId, .node = node->id, .box = name, .spans = spans});
    }
    if (!rows.empty())
        rows.insert(rows.begin(), std::move(summary));
    return rows;
}

} // namespace fliptween
