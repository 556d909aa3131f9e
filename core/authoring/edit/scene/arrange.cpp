#include "authoring/edit/scene/arrange.h"

#include "authoring/edit/rounding.h"
#include "authoring/edit/scene/nodes.h"
#include "authoring/edit/sprites/clips.h"
#include "authoring/edit/sprites/frame_uses.h"
#include "authoring/edit/tracks/animations.h"
#include "authoring/edit/tracks/tracks.h"

namespace fliptween::edit {
namespace {

template<class Part>
Part &insertTwin(Project &project, std::vector<Part> &parts, Id<Part> original)
{
    Part twin = partOf(parts, original);
    twin.id = project.newId<Part>();
    twin.name = freeNameIn(parts, twin.name);
    return *parts.insert(std::ranges::find(parts, original, &Part::id) + 1, std::move(twin));
}

const Sheet &sheetHolding(const Project &project, FrameId frame)
{
    const Sheet *sheet = project.sheetOf(frame);
    return partOf(project.sheets, sheet ? sheet->id : SheetId{});
}

bool playsFrom(const Project &project, NodeId node, const Sheet &sheet)
{
    return std::ranges::any_of(project.animations, [&](const Animation &animation) {
        return std::ranges::any_of(animation.tracks, [&](const Track &track) {
            const Clip *clip = track.node == node ? project.clipOf(track) : nullptr;
            return clip && findById(sheet.frames, clip->frames.front().frame);
        });
    });
}

} // namespace

AnimationId ensureAnimation(Project &project, AnimationId animation)
{
    Animation *present = findById(project.animations, animation);
    if (!present)
        return addAnimation(project, "animation");
    const auto isStill = [&](const Track &track) {
        return project.clipOf(track) && project.clipOf(track)->frames.size() == 1;
    };
    if (!present->duration && std::ranges::all_of(present->tracks, isStill))
        present->duration = std::max(1.0, durationOf(project, animation));
    return animation;
}

NodeId addSprite(Project &project, FrameId frame)
{
    const NodeId id = addNode(project, sheetHolding(project, frame).name);
    partOf(project.nodes, id).rest.frame = frame;
    return id;
}

NodeId nodeShowing(Project &project, FrameId frame, NodeId preferred)
{
    const Sheet &sheet = sheetHolding(project, frame);
    const auto wears = [&](const Node &node) {
        return findById(sheet.frames, node.rest.frame) || playsFrom(project, node.id, sheet);
    };
    if (const Node *node = findById(project.nodes, preferred); node && wears(*node))
        return preferred;
    const auto found = std::ranges::find_if(project.nodes, wears);
    if (found != project.nodes.end())
        return found->id;
    // The node that lost its picture when the sheet lost all its frames.
    if (Node *bare = findByName(project.nodes, sheet.name); bare && !bare->rest.frame && !bare->shape) {
        bare->rest.frame = frame;
        return bare->id;
    }
    return addSprite(project, frame);
}

void placeNode(Project &project, NodeId node, NodeId target, Placement placement)
{
    const NodeId parent = placement == Placement::Inside ? target : partOf(project.nodes, target).parent;
    if (placement == Placement::Inside || parent != partOf(project.nodes, node).parent) {
        reparentNode(project, node, parent);
        return;
    }
    // Before the target and its children, or else before whatever follows them.
    const std::set<NodeId> moved = subtreeOf(project, node);
    const std::set<NodeId> family = subtreeOf(project, target);
    NodeId first;
    NodeId next;
    for (const Node &other : project.nodes) {
        if (moved.contains(other.id))
            continue;
        if (family.contains(other.id)) {
            first = first ? first : other.id;
            next = {};
        } else if (first && !next) {
            next = other.id;
        }
    }
    reorderNode(project, node, placement == Placement::Before ? first : next);
}

SheetId duplicateSheet(Project &project, SheetId sheet)
{
    Sheet &twin = insertTwin(project, project.sheets, sheet);
    // A made image needs its source. A copy of an atlas's page is a plain sheet.
    if (twin.source && !twin.source->needsMadeImage())
        twin.source.reset();
    UniqueNames names = frameNames(project);
    for (Frame &frame : twin.frames.edit()) {
        frame.id = project.newId<Frame>();
        frame.origin = twin.source ? std::optional(frame.origin.value_or(Origin{frame.name})) : std::nullopt;
        frame.name = names.claim(frame.name);
    }
    return twin.id;
}

ClipId duplicateClip(Project &project, ClipId clip)
{
    Clip &twin = insertTwin(project, project.clips, clip);
    twin.origin.reset();
    return twin.id;
}

CurveId duplicateSharedCurve(Project &project, CurveId curve)
{
    SharedCurve &twin = insertTwin(project, project.curves, curve);
    twin.curve = copyOf(project, twin.curve);
    return twin.id;
}

void appendToClip(Clip &clip, const std::vector<FrameId> &frames)
{
    const std::vector<ClipFrame> added = evenFrames(frames, clip.frames.back().duration);
    std::ranges::copy(added, std::back_inserter(clip.frames.edit()));
}

void moveClipEntry(Clip &clip, std::size_t from, std::size_t to)
{
    std::vector<ClipFrame> &frames = clip.frames.edit();
    const ClipFrame moved = frames.at(from);
    frames.erase(frames.begin() + static_cast<std::ptrdiff_t>(from));
    frames.insert(frames.begin() + static_cast<std::ptrdiff_t>(std::min(to, frames.size())), moved);
}

std::vector<Marker> markersIn(const Animation &animation, const std::set<MarkerId> &markers)
{
    std::vector<Marker> picked = animation.events.items();
    std::erase_if(picked, [&](const Marker &marker) { return !markers.contains(marker.id); });
    std::ranges::stable_sort(picked, {}, &Marker::time);
    return picked;
}

void shiftMarkers(Animation &animation, const std::set<MarkerId> &markers, double seconds)
{
    for (Marker &marker : animation.events.edit()) {
        if (markers.contains(marker.id))
            marker.time = snapToDecimal(std::max(0.0, marker.time + seconds));
    }
}

void removeMarkers(Animation &animation, const std::set<MarkerId> &markers)
{
    std::erase_if(animation.events.edit(), [&](const Marker &marker) { return markers.contains(marker.id); });
}

} // namespace fliptween::edit
