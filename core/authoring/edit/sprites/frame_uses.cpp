#include "authoring/edit/sprites/frame_uses.h"

#include "authoring/edit/sprites/clips.h"
#include "authoring/files/text.h"

#include <map>
#include <set>

namespace fliptween::edit {
namespace {

using Names = std::vector<std::string>;

/// True if the curve lost a key.
bool dropKeys(Curve &curve, const std::set<FrameId> &gone)
{
    if (curve.kind() != ValueKind::Frame)
        return false;
    return std::erase_if(std::get<KeyedCurve>(curve.source).keys.edit(),
                         [&](const Key &key) { return gone.contains(std::get<FrameId>(key.value)); })
           > 0;
}

void dropFromClips(Project &project, const std::set<FrameId> &gone, Losses &losses)
{
    Names shortened;
    Names emptied;
    Names events;
    for (Clip &clip : project.clips) {
        const auto isGone = [&](const ClipFrame &entry) { return gone.contains(entry.frame); };
        if (std::ranges::none_of(clip.frames, isGone))
            continue;
        for (const ClipFrame &entry : clip.frames) {
            if (isGone(entry))
                events.insert(events.end(), entry.events.begin(), entry.events.end());
        }
        std::erase_if(clip.frames.edit(), isGone);
        (clip.frames.empty() ? emptied : shortened).push_back(clip.name);
    }
    addLoss(losses, Text::tr("Clips shortened: %1."), shortened);
    addLoss(losses, Text::tr("Clips removed, with their tracks: %1."), emptied);
    addLoss(losses, Text::tr("Events removed: %1."), events);
}

void dropFromCurves(Project &project, const std::set<FrameId> &gone, Losses &losses)
{
    Names owners;
    for (SharedCurve &shared : project.curves) {
        if (dropKeys(shared.curve, gone))
            owners.push_back(shared.name);
    }
    for (Animation &animation : project.animations) {
        for (Track &track : animation.tracks) {
            if (auto *curve = std::get_if<Curve>(&track.source); curve && dropKeys(*curve, gone))
                owners.push_back(animation.name);
        }
    }
    addLoss(losses, Text::tr("Frame keys removed from: %1."), owners);
}

void dropFromSkins(Project &project, const std::set<FrameId> &gone, Losses &losses)
{
    Names thinned;
    Names emptied;
    for (Skin &skin : project.skins) {
        const auto isGone = [&](Skin::Swap swap) { return gone.contains(swap.from) || gone.contains(swap.to); };
        if (std::erase_if(skin.frames.edit(), isGone) > 0)
            (skin.frames.empty() ? emptied : thinned).push_back(skin.name);
    }
    std::erase_if(project.skins, [&](const Skin &skin) { return std::ranges::count(emptied, skin.name) > 0; });
    addLoss(losses, Text::tr("Skins that lost frames: %1."), thinned);
    addLoss(losses, Text::tr("Skins removed: %1."), emptied);
}

void dropEmptied(Project &project)
{
    const auto isEmpty = [](const Curve &curve) { return curve.keyed() && curve.keyed()->keys.empty(); };
    for (Animation &animation : project.animations) {
        std::erase_if(animation.tracks, [&](const Track &track) {
            const Clip *clip = project.clipOf(track);
            return clip ? clip->frames.empty() : isEmpty(*project.curveOf(track));
        });
    }
    std::erase_if(project.clips, [](const Clip &clip) { return clip.frames.empty(); });
    std::erase_if(project.curves, [&](const SharedCurve &shared) { return isEmpty(shared.curve); });
}

/// Entries of frames that are gone stay, at the end, for `dropUses` to report.
void playWholeSheet(Clip &clip, const Sheet &sheet)
{
    std::map<FrameId, ClipFrame> before;
    for (const ClipFrame &entry : clip.frames)
        before[entry.frame] = entry;
    std::vector<ClipFrame> entries;
    double duration = clip.frames.front().duration;
    for (const Frame &frame : sheet.frames) {
        const auto known = before.extract(frame.id);
        duration = entries.emplace_back(known ? known.mapped() : ClipFrame{frame.id, duration}).duration;
    }
    for (const auto &[frame, entry] : before) {
        if (entries.empty() || !entry.events.empty())
            entries.push_back(entry);
    }
    clip.frames = std::move(entries);
}

} // namespace

std::string UniqueNames::claim(const std::string &wanted)
{
    std::string name = wanted;
    while (!m_taken.try_emplace(name, 1).second)
        name = wanted + '-' + std::to_string(++m_taken[wanted]);
    return name;
}

std::string UniqueNames::claimNumbered(const std::string &stem, std::size_t least)
{
    std::size_t &next = m_nextNumber[stem];
    next = std::max(next, least);
    std::string name = stem + '_' + std::to_string(next++);
    while (!m_taken.try_emplace(name, 1).second)
        name = stem + '_' + std::to_string(next++);
    return name;
}

UniqueNames frameNames(const Project &project)
{
    UniqueNames names;
    for (const Sheet &sheet : project.sheets) {
        for (const Frame &frame : sheet.frames)
            names.claim(frame.name);
    }
    return names;
}

void addKeyedFrames(std::set<FrameId> &frames, const Project &project, const Track &track)
{
    if (const Curve *curve = project.curveOf(track); curve && curve->kind() == ValueKind::Frame) {
        for (const Key &key : curve->keyed()->keys)
            frames.insert(std::get<FrameId>(key.value));
    }
}

void addLoss(Losses &losses, const QString &sentence, const Names &names)
{
    constexpr qsizetype mostShown = 3;
    QStringList all;
    for (const std::string &name : names)
        all << qString(name);
    all.removeDuplicates();
    if (all.size() > mostShown + 1)
        all = {
            Text::tr("%1 and %2 more").arg(all.first(mostShown).join(", "), QString::number(all.size() - mostShown))};
    if (!all.isEmpty())
        losses << sentence.arg(all.join(", "));
}

Losses dropUses(Project &project, const std::vector<Frame> &gone, FrameId fallback)
{
    if (gone.empty())
        return {};
    std::set<FrameId> ids;
    Names frames;
    Names marks;
    for (const Frame &frame : gone) {
        ids.insert(frame.id);
        frames.push_back(frame.name);
        std::ranges::transform(frame.points, std::back_inserter(marks), &NamedPoint::name);
        std::ranges::transform(frame.boxes, std::back_inserter(marks), &NamedBox::name);
    }
    Losses losses;
    addLoss(losses, Text::tr("Frames removed: %1."), frames);
    addLoss(losses, Text::tr("Points and boxes removed with them: %1."), marks);
    dropFromClips(project, ids, losses);
    dropFromCurves(project, ids, losses);
    dropFromSkins(project, ids, losses);
    dropEmptied(project);

    Names nodes;
    for (Node &node : project.nodes) {
        if (ids.contains(node.rest.frame)) {
            node.rest.frame = fallback;
            nodes.push_back(node.name);
        }
    }
    addLoss(losses,
            fallback ? Text::tr("Nodes that now rest on the first frame: %1.")
                     : Text::tr("Nodes left without a frame: %1."),
            nodes);
    return losses;
}

Losses replaceFrames(Project &project, SheetId id, std::vector<Frame> frames)
{
    Sheet &sheet = partOf(project.sheets, id);
    const Sheet before = sheet;
    UniqueNames names = frameNames(project);
    std::set<FrameId> present;
    for (std::size_t i = 0; i < frames.size(); ++i) {
        if (!frames[i].id) {
            frames[i].id = project.newId<Frame>();
            frames[i].name = names.claimNumbered(sheet.name, i);
        }
        present.insert(frames[i].id);
    }
    sheet.frames = std::move(frames);

    for (Clip &clip : project.clips) {
        if (std::ranges::equal(clip.frames, before.frames, {}, &ClipFrame::frame, &Frame::id))
            playWholeSheet(clip, sheet);
    }
    std::vector<Frame> gone;
    std::ranges::copy_if(before.frames, std::back_inserter(gone),
                         [&](const Frame &frame) { return !present.contains(frame.id); });
    return dropUses(project, gone, sheet.frames.empty() ? FrameId{} : sheet.frames.front().id);
}

} // namespace fliptween::edit
