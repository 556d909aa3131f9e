#pragma once

#include "authoring/document/document.h"
#include "authoring/edit/curves/handles.h"
#include "authoring/edit/states/state_warnings.h"
#include "authoring/edit/tracks/posing.h"
#include "widgets/workspace/commands.h"
#include "widgets/workspace/playground_loop.h"
#include "widgets/workspace/sound_playback.h"
#include "widgets/workspace/transport.h"

namespace fliptween {

/// How a track is shown in the timeline. None of it changes the motion.
enum class TrackFlag { Hidden, Solo, Locked };

/// What the panels of one window share.
class Workspace : public QObject {
    Q_OBJECT

public:
    Workspace();

    Document document;
    Transport transport{document};
    Commands commands;
    SoundPlayback sounds{document, transport, commands};
    PlaygroundLoop playground{document, transport};
    Jobs &jobs = document.jobs();
    /// New keys take it.
    Ease lastEase;

    /// New takes get it.
    double lastSmoothness = edit::Take().smoothness;

    bool isInSetup() const { return commands.isOn(Command::Setup); }
    /// Whether a drag on the stage is performed.
    bool records() const { return commands.isOn(Command::Record) && transport.duration() > 0; }
    /// A node in the selected animation, at the playhead. In Setup it is the node's rest pose.
    edit::Moment moment(NodeId node) const
    {
        return {isInSetup() ? AnimationId{} : document.selection().animation, node, transport.time()};
    }
    edit::Moment moment() const { return moment(document.selection().node); }
    edit::Keying keying() const
    {
        return commands.isOn(Command::AutoKey) && !isInSetup() ? edit::Keying::Auto : edit::Keying::Off;
    }
    /// The setting, which Ctrl inverts.
    bool snaps(Qt::KeyboardModifiers held) const
    {
        return commands.isOn(Command::Snap) != held.testFlag(Qt::ControlModifier);
    }

    bool listsAllNodes() const
    {
        return commands.isOn(Command::AllNodes) || commands.isOn(Command::DopeSheet) || !document.selection().node;
    }
    /// The selected nodes' tracks, or every node's. They last until the document changes.
    std::vector<const Track *> listedTracks() const;
    /// Those of them that are drawn, and of those, the ones that can be edited.
    std::vector<const Track *> shownTracks() const;
    std::vector<const Track *> editableTracks() const;
    bool has(TrackId track, TrackFlag flag) const { return m_flags.contains({track, flag}); }
    void toggle(TrackId track, TrackFlag flag);

    /// Of the committed project.
    const std::vector<edit::StateWarning> &stateWarnings();

    void setEase(const Ease &ease);
    /// Delete or Duplicate, on the selected frame of the clip.
    void editClipEntry(Command command);

Q_SIGNALS:
    void trackViewChanged();
    /// For the status bar: what the mouse can do here, and news that stays a few seconds.
    void hint(const QString &text);
    void notice(const QString &text);

private:
    void keepSelectionEditable();
    /// Setup ends with whatever needs an animation: playing, scrubbing, picking keys or another animation, and so on.
    void watchSetup();

    std::set<std::pair<TrackId, TrackFlag>> m_flags;
    /// With the document's revision that they are for.
    std::pair<std::uint64_t, std::vector<edit::StateWarning>> m_stateWarnings;
    /// The animation and the playhead's position when Setup began. Absent outside Setup.
    std::optional<std::pair<AnimationId, double>> m_setupStart;
};

} // namespace fliptween
