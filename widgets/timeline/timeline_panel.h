#pragma once

#include "authoring/actions/adding_sounds.h"
#include "widgets/common/controls.h"
#include "widgets/workspace/commands.h"

namespace fliptween {

class CurveCanvas;
class EventLane;
class KeyCommands;
class RecipeFlows;
class TimeAxis;
class TrackList;
class TransportBar;
class Workspace;

/// Frames, events and curves on one axis, under the transport.
class TimelinePanel : public Panel, public EditTarget {
    Q_OBJECT

public:
    explicit TimelinePanel(Workspace &workspace);

    bool perform(Command command) override;
    /// For the Animation menu.
    QList<QMenu *> menus() const;

    /// Where a sound goes that is dropped at that place on the screen: under it on the timeline, and else at the
    /// playhead.
    SoundTarget soundTargetAt(QPoint onScreen) const;

private:
    QWidget *buildSoundNames();
    void buildHeader();
    QWidget *buildTrackHeader();
    QWidget *buildLaneNames();

    Workspace &m_workspace;
    TimeAxis *m_axis;
    TransportBar *m_transport;
    TrackList *m_tracks;
    RecipeFlows *m_recipes;
    EventLane *m_events;
    CurveCanvas *m_curves;
    KeyCommands *m_keyCommands;
    QWidget *m_laneNames = nullptr;
};

} // namespace fliptween
