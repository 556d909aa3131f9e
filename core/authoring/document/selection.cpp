#include "authoring/document/selection.h"

#include "authoring/edit/sprites/clips.h"
#include "authoring/edit/states/machines.h"

namespace fliptween {
namespace {

template<class Part>
void keepOrFirst(Id<Part> &id, const std::vector<Part> &parts)
{
    if (!findById(parts, id))
        id = parts.empty() ? Id<Part>{} : parts.front().id;
}

/// `preferred` if it has a frame of the sheet, or else the first clip that has, if any.
ClipId clipOnSheet(const Project &project, SheetId id, ClipId preferred)
{
    const Sheet *sheet = findById(project.sheets, id);
    const Clip *clip = findById(project.clips, preferred);
    if (!sheet)
        return {};
    if (clip && findById(sheet->frames, clip->frames.front().frame))
        return preferred;
    const std::vector<FrameId> ids = edit::frameIds(*sheet);
    const std::set<FrameId> frames(ids.begin(), ids.end());
    const auto isOnSheet = [&](const Clip &any) {
        return std::ranges::any_of(any.frames, [&](const ClipFrame &entry) { return frames.contains(entry.frame); });
    };
    if (clip && isOnSheet(*clip))
        return preferred;
    const auto first = std::ranges::find_if(project.clips, isOnSheet);
    return first == project.clips.end() ? ClipId{} : first->id;
}

edit::KeySet stillIn(const Project &project, const Animation &animation, const edit::KeySet &keys)
{
    std::vector<edit::KeySet::Entry> alive;
    for (const Track &track : animation.tracks) {
        const Curve *curve = keys.touches(track.id) ? project.curveOf(track) : nullptr;
        for (const Key &key : curve && curve->keyed() ? curve->keyed()->keys : SharedList<Key>()) {
            if (keys.contains(key.id, track.id))
                alive.push_back({key.id, track.id});
        }
    }
    return alive.size() == keys.size() ? keys : edit::KeySet(std::move(alive));
}

} // namespace

void Selection::pickAnimation(const Project &project, AnimationId id)
{
    animation = id;
    markers.clear();
    const Animation *picked = findById(project.animations, id);
    const bool keepsNode =
        !picked || picked->tracks.empty() || std::ranges::count(picked->tracks, node, &Track::node) > 0;
    pickNode(project, keepsNode ? node : picked->tracks.front().node);
}

void Selection::pickNode(const Project &project, NodeId id)
{
    node = id;
    otherNodes.clear();
    take.reset();
    track = {};
    keys = {};
    const Node *picked = findById(project.nodes, id);
    if (const Sheet *own = picked ? project.sheetOf(picked->rest.frame) : nullptr)
        sheet = own->id;
    const Animation *shown = findById(project.animations, animation);
    if (!shown)
        return;
    // A track with keys is the likeliest to be worked on.
    bool hasKeys = false;
    for (const Track &candidate : shown->tracks) {
        if (candidate.node != id)
            continue;
        if (const Clip *played = project.clipOf(candidate)) {
            pickClip(project, played->id);
        } else if (const bool keyed = project.curveOf(candidate)->keyed(); !track || (keyed && !hasKeys)) {
            track = candidate.id;
            hasKeys = keyed;
        }
    }
}

std::vector<NodeId> Selection::nodes() const
{
    std::vector<NodeId> all(otherNodes.begin(), otherNodes.end());
    if (node)
        all.insert(all.begin(), node);
    return all;
}

void Selection::pickNodes(const Project &project, const std::vector<NodeId> &ids)
{
    pickNode(project, ids.empty() ? NodeId{} : ids.front());
    otherNodes.insert(ids.begin(), ids.end());
    otherNodes.erase(node);
}

void Selection::toggleNode(const Project &project, NodeId id)
{
    std::vector<NodeId> all = nodes();
    if (std::erase(all, id) == 0)
        all.insert(all.begin(), id);
    pickNodes(project, all);
}

void Selection::pickTrack(const Project &project, TrackId id)
{
    track = id;
    keys = keys.where([id](const auto &entry) { return entry.track == id; });
    if (const Track *picked = project.track(id)) {
        // Among several selected nodes, another only takes the lead.
        if (otherNodes.erase(picked->node) > 0)
            otherNodes.insert(node);
        else if (picked->node != node)
            otherNodes.clear();
        node = node ? picked->node : node;
        if (const Clip *played = project.clipOf(*picked))
            pickClip(project, played->id);
    }
}

void Selection::pickKeys(const Project &project, edit::KeySet picked)
{
    if (!picked.empty() && !picked.touches(track))
        pickTrack(project, picked.begin()->track);
    keys = std::move(picked);
    markers.clear();
    if (!keys.empty())
        clipEntry.reset();
}

void Selection::pickClip(const Project &project, ClipId id)
{
    if (clip != id)
        clipEntry.reset();
    clip = id;
    if (const Clip *picked = findById(project.clips, id))
        sheet = project.sheetOf(picked->frames.front().frame)->id;
}

void Selection::pickState(const Project &project, StateId id)
{
    state = id;
    input = {};
    const Machine *owner = project.machineOf(id);
    if (!owner)
        return;
    machine = owner->id;
    const State &picked = *findById(owner->states, id);
    if (edit::firstAnimationOf(picked) && !edit::animationsOf(picked).contains(animation))
        pickAnimation(project, edit::firstAnimationOf(picked));
}

void Selection::pickInput(InputId id)
{
    state = {};
    input = id;
}

void Selection::replaceLosses(const QStringList &outdated, const QStringList &fresh)
{
    losses.removeIf([&](const QString &sentence) { return outdated.contains(sentence); });
    losses = fresh + losses;
    losses.removeDuplicates();
}

void Selection::dropMissing(const Project &project)
{
    keepOrFirst(animation, project.animations);
    keepOrFirst(sheet, project.sheets);
    keepOrFirst(machine, project.machines);
    if (!machine || !findById(findById(project.machines, machine)->states, state))
        state = {};
    if (!findById(project.inputs, input))
        input = {};
    if (std::exchange(clip, clipOnSheet(project, sheet, clip)) != clip)
        clipEntry.reset();
    std::erase_if(otherNodes, [&](NodeId id) { return id == node || !findById(project.nodes, id); });
    if (!findById(project.nodes, node))
        node = otherNodes.empty() ? NodeId{} : otherNodes.extract(otherNodes.begin()).value();

    const Animation *shown = findById(project.animations, animation);
    if (!shown || !findById(shown->tracks, track))
        track = {};
    std::erase_if(markers, [&](MarkerId id) { return !shown || !findById(shown->events, id); });

    keys = shown ? stillIn(project, *shown, keys) : edit::KeySet();

    const Sheet *open = findById(project.sheets, sheet);
    if (!open || cut >= open->slice.size())
        cut = 0;
    if (open && !frames.empty()) {
        const std::vector<FrameId> ids = edit::frameIds(*open);
        const std::set<FrameId> present(ids.begin(), ids.end());
        std::erase_if(frames, [&](FrameId id) { return !present.contains(id); });
    } else {
        frames.clear();
    }
    const Clip *chosen = findById(project.clips, clip);
    if (clipEntry && (!chosen || *clipEntry >= chosen->frames.size()))
        clipEntry.reset();
}

} // namespace fliptween
