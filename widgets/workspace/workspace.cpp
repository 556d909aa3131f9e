#include "widgets/workspace/workspace.h"

#include "authoring/actions/clip_actions.h"
#include "authoring/actions/key_actions.h"

#include <QApplication>

namespace fliptween {

Workspace::Workspace()
{
    document.holdJobsWhile([] { return QApplication::activeModalWidget() != nullptr; });
    document.draftPreviewsWhile([this] { return !commands.isOn(Command::Interact) && !playground.isRunning(); });
    connect(&document, &Document::notice, this, &Workspace::notice);
    connect(&document, &Document::wasReset, this, [this] {
        m_flags.clear();

        Q_EMIT trackViewChanged();
    });
    commands.watch({Command::AllNodes, Command::DopeSheet}, this, [this] { keepSelectionEditable(); });
    connect(&playground, &PlaygroundLoop::eventFired, &sounds, &SoundPlayback::hear);
    watchSetup();
    document.setGuard([this](const Project &before, const Project &after) {
        for (const auto &[id, flag] : m_flags) {
            if (flag == TrackFlag::Locked)
                requireTrackUnchanged(before, after, id);
        }
    });
}

void Workspace::watchSetup()
{
    using enum Command;
    const auto leave = [this] { commands[Setup]->setChecked(false); };
    commands.watch({Setup}, this, [this](bool on) {
        m_setupStart.reset();
        if (on) {
            commands[Interact]->setChecked(false);
            commands[Record]->setChecked(false);
            transport.setPlaying(false);
            document.select([](Selection &selection) { selection.keys = {}; });
            m_setupStart.emplace(document.selection().animation, transport.position());
        }
        transport.setShowsRest(on);
    });
    const auto check = [this, leave] {
        const Selection &selection = document.selection();
        if (m_setupStart
            && (transport.isPlaying() || !selection.keys.empty()
                || *m_setupStart != std::pair(selection.animation, transport.position())))
            leave();
    };
    connect(&document, &Document::changed, this, check);
    connect(&transport, &Transport::timeChanged, this, check);
    connect(&transport, &Transport::stateChanged, this, check);
    connect(&document, &Document::wasReset, this, leave);
    commands.watch({Interact, Record, Pencil, AutoKey}, this, [leave](bool on) {
        if (on)
            leave();
    });
    // Auto-key does nothing in Setup, so a press there asks for it, even if it was left on.
    connect(commands[AutoKey], &QAction::triggered, this, [this] {
        if (isInSetup())
            commands[AutoKey]->setChecked(true);
    });
}

std::vector<const Track *> Workspace::listedTracks() const
{
    std::vector<const Track *> tracks;
    if (const Animation *animation = document.animation()) {
        const bool isAll = listsAllNodes();
        for (const Track &track : animation->tracks) {
            if (isAll || document.selection().hasNode(track.node))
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

const std::vector<edit::StateWarning> &Workspace::stateWarnings()
{
    if (m_stateWarnings.first != document.revision())
        m_stateWarnings = {document.revision(), edit::stateWarnings(document.committedScene())};
    return m_stateWarnings.second;
}

void Workspace::setEase(const Ease &ease)
{
    lastEase = ease;
    setSelectedEase(document, ease);
}

void Workspace::editClipEntry(Command command)
{
    if (command == Command::Delete)
        document.apply(tr("Remove Frame from Clip"), removeClipEntry);
    else
        document.apply(tr("Repeat Frame in Clip"), repeatClipEntry);
}

} // namespace fliptween
