#include "widgets/workspace/workspace.h"

#include "authoring/files/text.h"

namespace fliptween {

Workspace::Workspace()
{
    jobs.waitForDialogs();
    connect(&document, &Document::wasReset, this, [this] {
        m_flags.clear();
        m_freedKeys.clear();
        Q_EMIT trackViewChanged();
    });
    commands.watch({Command::AllNodes}, this, [this] { keepSelectionEditable(); });
    document.setGuard([this](const Project &before, const Project &after) {
        for (const auto &[id, flag] : m_flags) {
            const Track *was = flag == TrackFlag::Locked ? before.track(id) : nullptr;
            const Track *now = was ? after.track(id) : nullptr;
            const auto differ = [](const auto *a, const auto *b) { return a && b && *a != *b; };
            if (was && (!now || *was != *now || differ(before.curveOf(*was), after.curveOf(*now))))
                fail(tr("That would change a locked track."));
        }
    });
}

std::vector<const Track *> Workspace::listedTracks() const
{
    std::vector<const Track *> tracks;
    if (const Animation *animation = document.animation()) {
        const bool isAll = listsAllNodes();
        for (const Track &track : animation->tracks) {
            if (isAll || track.node == document.selection().node)
                tracks.push_back(&track);
        }
    }
    return tracks;
}

std::vector<const Track *> Workspace::shownTracks() const
{
    std::vector<const Track *> tracks = listedTracks();
    const bool anySolo =
        std::ranges::any_of(tracks, [this](const Track *track) { return has(track->id, TrackFlag::Solo); });
    std::erase_if(tracks, [&](const Track *track) {
        return anySolo ? !has(track->id, TrackFlag::Solo) : has(track->id, TrackFlag::Hidden);
    });
    return tracks;
}

std::vector<const Track *> Workspace::editableTracks() const
{
    std::vector<const Track *> tracks = shownTracks();
    std::erase_if(tracks, [this](const Track *track) { return has(track->id, TrackFlag::Locked); });
    return tracks;
}

void Workspace::toggle(TrackId track, TrackFlag flag)
{
    if (!m_flags.emplace(track, flag).second)
        m_flags.erase({track, flag});
    keepSelectionEditable();
}

void Workspace::keepSelectionEditable()
{
    std::set<TrackId> editable;
    for (const Track *track : editableTracks())
        editable.insert(track->id);
    document.select([&](Selection &selection) {
        selection.keys = selection.keys.where([&](const auto &entry) { return editable.contains(entry.track); });
    });
    Q_EMIT trackViewChanged();
}

edit::HandleMode Workspace::handleMode(const KeyedCurve &curve, std::size_t key) const
{
    const edit::HandleMode mode = edit::handleMode(curve, key);
    return mode == edit::HandleMode::Aligned && m_freedKeys.contains(curve.keys[key].id) ? edit::HandleMode::Free
                                                                                         : mode;
}

void Workspace::setHandleMode(edit::HandleMode mode)
{
    for (const auto &[key, track] : document.selection().keys) {
        if (mode == edit::HandleMode::Free)
            m_freedKeys.insert(key);
        else
            m_freedKeys.erase(key);
    }
    document.apply(tr("Change Handles"), [mode](Project &project, const Selection &selection) {
        edit::changeKeys(project, selection.keys,
                         [mode](KeyedCurve &curve, std::size_t key) { edit::setHandleMode(curve, key, mode); });
    });
}

void Workspace::setEase(const Ease &ease)
{
    lastEase = ease;
    document.apply(tr("Change Easing"),
                   [&](Project &project, const Selection &selection) { edit::setEase(project, selection.keys, ease); });
}

void Workspace::editClipEntry(Command command)
{
    const bool deletes = command == Command::Delete;
    const auto change = [deletes](Project &project, const Selection &selection) {
        if (!selection.clipEntry)
            fail(tr("Select a frame of the clip first."));
        std::vector<ClipFrame> &frames = edit::partOf(project.clips, selection.clip).frames.edit();
        const auto entry = frames.begin() + static_cast<std::ptrdiff_t>(*selection.clipEntry);
        if (deletes)
            frames.erase(entry);
        else
            frames.insert(entry, ClipFrame(*entry));
    };
    document.apply(deletes ? tr("Remove Frame from Clip") : tr("Repeat Frame in Clip"), change);
}

} // namespace fliptween
