#include "authoring/import/reload_clips.h"

#include "authoring/edit/scene/arrange.h"
#include "authoring/edit/sprites/clips.h"
#include "authoring/files/text.h"
#include "authoring/import/imported_art.h"

namespace fliptween {
namespace {

Origin originOf(const Clip &clip)
{
    return clip.origin.value_or(Origin{});
}

} // namespace

ClipReload::ClipReload(Project &project, const std::vector<Frame> &frames, const std::vector<std::string> &known)
    : m_project(project), m_known(known.begin(), known.end())
{
    std::set<FrameId> own;
    std::ranges::transform(frames, std::inserter(own, own.end()), &Frame::id);
    const ClipDigests digests(project);
    for (const Clip &clip : project.clips) {
        if (!clip.origin
            || std::ranges::none_of(clip.frames, [&](const ClipFrame &e) { return own.contains(e.frame); }))
            continue;
        m_waiting.emplace(clip.origin->name, clip.id);
        if (digests.of(clip) != clip.origin->digest)
            m_changedHere.insert(clip.id);
    }
}

Clip *ClipReload::takeClipOf(const Clip &tag, const std::set<std::string> &tagNames)
{
    const Origin origin = originOf(tag);
    auto found = m_waiting.find(origin.name);
    if (found == m_waiting.end()) {
        // A tag that was renamed, and is otherwise the same.
        found = std::ranges::find_if(m_waiting, [&](const auto &entry) {
            return !tagNames.contains(entry.first)
                   && originOf(edit::partOf(m_project.clips, entry.second)).digest == origin.digest;
        });
    }
    if (found == m_waiting.end())
        return nullptr;
    Clip &clip = edit::partOf(m_project.clips, found->second);
    if (clip.name == found->first && clip.name != origin.name)
        edit::renameClip(m_project, clip.id, edit::freeNameIn(m_project.clips, origin.name));
    m_waiting.erase(found);
    return &clip;
}

void ClipReload::copyTag(Clip &clip, const Clip &tag)
{
    // Events stay with their frame, and with the nth showing of one that repeats.
    std::multimap<FrameId, ClipFrame> before;
    for (const ClipFrame &entry : clip.frames)
        before.emplace(entry.frame, entry);
    std::vector<ClipFrame> entries = tag.frames.items();
    for (ClipFrame &entry : entries) {
        const auto was = before.lower_bound(entry.frame);
        if (was == before.end() || was->first != entry.frame)
            continue;
        ClipFrame kept = before.extract(was).mapped();
        std::ranges::copy_if(entry.events, std::back_inserter(kept.events),
                             [&](const std::string &event) { return std::ranges::count(kept.events, event) == 0; });
        kept.duration = entry.duration;
        entry = std::move(kept);
    }
    for (const auto &[frame, entry] : before)
        m_lostEvents.insert(m_lostEvents.end(), entry.events.begin(), entry.events.end());
    clip.frames = std::move(entries);
    clip.direction = tag.direction;
    clip.repeat = tag.repeat;
}

edit::Losses ClipReload::follow(const std::vector<Clip> &tags,
                                const std::function<void(const Clip &tag, ClipId clip)> &play)
{
    std::set<std::string> tagNames;
    for (const Clip &tag : tags)
        tagNames.insert(originOf(tag).name);
    std::vector<std::string> disputed;
    for (const Clip &tag : tags) {
        if (Clip *clip = takeClipOf(tag, tagNames)) {
            if (!m_changedHere.contains(clip->id))
                copyTag(*clip, tag);
            else if (originOf(*clip).digest != originOf(tag).digest)
                disputed.push_back(clip->name);
            clip->origin = tag.origin;
        } else if (!m_known.contains(originOf(tag).name)) {
            Clip added = tag;
            added.id = m_project.newId<Clip>();
            added.name = edit::freeNameIn(m_project.clips, tag.name);
            play(tag, m_project.clips.emplace_back(std::move(added)).id);
        }
    }

    std::vector<std::string> orphans;
    for (const auto &[name, id] : m_waiting) {
        Clip &clip = edit::partOf(m_project.clips, id);
        clip.origin.reset();
        orphans.push_back(clip.name);
    }
    edit::Losses losses;
    edit::addLoss(losses, Text::tr("Clips changed both here and in the source, and kept as they are here: %1."),
                  disputed);
    edit::addLoss(losses, Text::tr("Clips that the source no longer has: %1."), orphans);
    edit::addLoss(losses, Text::tr("Events removed, as their frames left the clip: %1."), m_lostEvents);
    return losses;
}

} // namespace fliptween
