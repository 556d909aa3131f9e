#include "authoring/edit/clipboard/excerpt.h"

#include "authoring/edit/curves/key_order.h"
#include "authoring/edit/curves/keys.h"
#include "authoring/edit/names.h"
#include "authoring/edit/scene/arrange.h"
#include "authoring/edit/scene/nodes.h"
#include "authoring/edit/sprites/frame_uses.h"
#include "authoring/edit/tracks/animations.h"
#include "authoring/edit/tracks/key_transform.h"
#include "authoring/edit/tracks/sounds.h"
#include "authoring/edit/tracks/tracks.h"
#include "runtime/editing/compiled_project.h"

namespace fliptween::edit {

namespace {

/// Takes from the nodes outside `kept` all but their places, and their frames too unless a track changes those.
void bareOtherNodes(Project &project, const std::set<NodeId> &kept)
{
    std::set<NodeId> framed;
    for (const Animation &animation : project.animations) {
        for (const Track &track : animation.tracks) {
            if (track.property == Property::Frame)
                framed.insert(track.node);
        }
    }
    for (Node &node : project.nodes) {
        if (kept.contains(node.id))
            continue;
        Node bare{node.id, node.name, node.parent};
        bare.rest = node.rest;
        bare.rest.frame = framed.contains(node.id) ? node.rest.frame : FrameId{};
        node = std::move(bare);
    }
}

void dropUnusedParts(Project &project)
{
    project.skins.clear();
    project.ground.reset();
    project.dropMachines();
    std::set<FrameId> frames;
    std::set<ClipId> clips;
    std::set<CurveId> curves;
    for (const Node &node : project.nodes)
        frames.insert(node.rest.frame);
    for (const Animation &animation : project.animations) {
        for (const Track &track : animation.tracks) {
            if (const Clip *clip = project.clipOf(track); clip && clips.insert(clip->id).second)
                std::ranges::transform(clip->frames, std::inserter(frames, frames.end()), &ClipFrame::frame);
            if (const auto *shared = std::get_if<CurveId>(&track.source))
                curves.insert(*shared);
            addKeyedFrames(frames, project, track);
        }
    }
    std::erase_if(project.clips, [&](const Clip &clip) { return !clips.contains(clip.id); });
    std::erase_if(project.sounds, [&](const Sound &sound) { return !firesEvent(project, sound.name); });
    std::erase_if(project.curves, [&](const SharedCurve &curve) { return !curves.contains(curve.id); });
    std::erase_if(project.sheets, [&](const Sheet &sheet) {
        return std::ranges::none_of(sheet.frames, [&](const Frame &frame) { return frames.contains(frame.id); });
    });
}

/// A project of one animation of these tracks, which lasts as long as `animation`.
Project projectOfTracks(Project project, AnimationId animation, std::vector<Track> tracks)
{
    Animation holder{animation, "copied", durationOf(project, animation), partOf(project.animations, animation).loop};
    holder.duration = *holder.duration > 0 ? holder.duration : std::nullopt;
    holder.tracks = std::move(tracks);
    project.animations = {std::move(holder)};
    bareOtherNodes(project, {});
    dropUnusedParts(project);
    return project;
}

std::vector<NodeId> outermostMoved(const Project &project, const std::vector<Track> &tracks)
{
    std::vector<NodeId> moved;
    std::ranges::transform(tracks, std::back_inserter(moved), &Track::node);
    return outermostOf(project, moved);
}

} // namespace

Excerpt copyKeys(const Project &project, const KeySet &keys)
{
    const double start = boundsOf(project, keys).value_or(KeyBounds{}).low.x;
    bool hasAllKeys = true;
    std::vector<Track> tracks;
    for (const Track *track : tracksOf(project, keys)) {
        std::vector<Key> picked = keysIn(project, keys, *track);
        if (picked.empty())
            continue;
        hasAllKeys = hasAllKeys && picked.size() == project.curveOf(*track)->keyed()->keys.size();
        remapKeys(picked, {track->speed == 0 ? 1 : 1 / track->speed, track->gain},
                  {track->delay - start, track->offset});
        Track &copy =
            tracks.emplace_back(Track{track->id, track->node, track->property, Curve{KeyedCurve{std::move(picked)}}});
        copy.add = track->add;
        copy.palette = track->palette;
    }
    if (tracks.empty())
        return {};
    const auto animation = std::ranges::find_if(
        project.animations, [&](const Animation &any) { return findById(any.tracks, tracks.front().id) != nullptr; });
    return {Excerpt::Kind::Keys, projectOfTracks(project, animation->id, tracks), outermostMoved(project, tracks),
            start, hasAllKeys};
}

Excerpt copyEvents(const Project &project, AnimationId animation, const std::set<MarkerId> &markers)
{
    const std::vector<Marker> picked = markersIn(partOf(project.animations, animation), markers);
    Excerpt excerpt{Excerpt::Kind::Events};
    const AnimationId holder = addAnimation(excerpt.project, "events");
    for (const Marker &marker : picked)
        addMarker(excerpt.project, holder, marker.time - picked.front().time, marker.name);
    adoptSounds(excerpt.project, project);
    return excerpt;
}

Excerpt copyTrack(const Project &project, AnimationId animation, TrackId id)
{
    Track track = partOf(partOf(project.animations, animation).tracks, id);
    track.recipe.reset();
    return {Excerpt::Kind::Tracks, projectOfTracks(project, animation, {track}), {track.node}};
}

Excerpt copyNodes(const Project &project, AnimationId shown, const std::vector<NodeId> &nodes)
{
    Excerpt excerpt{Excerpt::Kind::Nodes, project, outermostOf(project, nodes)};
    Project &copy = excerpt.project;
    const std::set<NodeId> carried = subtreesOf(project, excerpt.roots);
    const std::set<NodeId> members = withOwnTargets(project, carried);
    // A limb and its target are pasted side by side, so the target needs the coordinates of the limb's parent.
    for (const NodeId root : excerpt.roots) {
        const std::set<NodeId> own = withOwnTargets(project, subtreeOf(project, root));
        for (const NodeId target : outermostOf(project, {own.begin(), own.end()})) {
            if (!carried.contains(target) && !subtreeOf(project, target).contains(root))
                reparentNode(copy, target, partOf(project.nodes, root).parent);
        }
    }
    for (Animation &animation : copy.animations)
        std::erase_if(animation.tracks, [&](const Track &track) { return !members.contains(track.node); });
    bareOtherNodes(copy, members);
    dropUnusedParts(copy);

    // An animation may have taken its length from a node that stays behind.
    const auto whole = CompiledProject::withoutSwings(project);
    const auto part = CompiledProject::draft(copy, whole, {});
    for (std::size_t i = 0; i < copy.animations.size(); ++i) {
        if (whole.animations()[i].duration != part.animations()[i].duration)
            copy.animations[i].duration = snapToDecimal(whole.animations()[i].duration);
    }
    std::ranges::stable_partition(copy.animations,
                                  [shown](const Animation &animation) { return animation.id == shown; });
    return excerpt;
}

Excerpt copyAnimation(const Project &project, AnimationId id)
{
    const Animation &animation = partOf(project.animations, id);
    Excerpt excerpt{Excerpt::Kind::Animation, project, outermostMoved(project, animation.tracks)};
    Project &copy = excerpt.project;
    // The others stay as names, for `next` and for chases.
    for (Animation &other : copy.animations)
        other = other.id == id ? other : Animation{other.id, other.name};
    std::ranges::stable_partition(copy.animations, [id](const Animation &any) { return any.id == id; });
    std::vector<NodeId> tops = excerpt.roots;
    for (NodeId &top : tops) {
        while (partOf(project.nodes, top).parent)
            top = partOf(project.nodes, top).parent;
    }
    bareOtherNodes(copy, subtreesOf(project, outermostOf(project, tops)));
    dropUnusedParts(copy);
    return excerpt;
}

} // namespace fliptween::edit
