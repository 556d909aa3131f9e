#pragma once

#include "authoring/edit/tracks/box_spans.h"

#include <set>

namespace fliptween {

class Document;
class Workspace;

/// One row of the list of tracks and of the dope sheet. It lasts until the document changes.
struct TimelineRow {
    enum class Kind { Summary, Node, Track, Box };

    Kind kind;
    /// The number of its node's or track's id, or else one that no part has.
    std::uint32_t id;
    NodeId node = {};
    /// Indexes into the animation's tracks: its own, or all of those that it heads.
    std::vector<std::size_t> tracks = {};
    bool isOpen = true;
    std::string box = {};
    std::vector<edit::TimeSpan> spans = {};

    bool isHeading() const { return kind == Kind::Summary || kind == Kind::Node; }
};

/// The listed tracks in their own order, but for a clip that the lane of frames shows.
std::vector<TimelineRow> curveRows(const Workspace &workspace);
/// The summary, then each node that has tracks or boxes, in the scene's order, with those unless it is folded.
std::vector<TimelineRow> dopeSheetRows(const Document &document, const std::set<NodeId> &folded);

} // namespace fliptween
