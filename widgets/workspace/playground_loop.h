#pragma once

#include "authoring/playground/rehearsal.h"

#include <QObject>

class QKeyEvent;

namespace fliptween {

class Document;
class Transport;

/// Interact mode for a project with machines: the keys, the record, and whether it plays, stands or plays again.
class PlaygroundLoop : public QObject {
    Q_OBJECT

public:
    PlaygroundLoop(Document &document, Transport &transport);

    void setRunning(bool running);
    bool isRunning() const { return m_rehearsal.has_value(); }

    /// Call all the others only while it is running.
    const Rehearsal &rehearsal() const { return *m_rehearsal; }
    const Pose &pose() { return m_rehearsal->player().pose(); }
    /// From the character's coordinates to the stage's.
    Matrix placement() const { return Matrix::translation(rehearsal().body().position - rehearsal().body().camera); }

    /// Runs one frame of the game. A replay runs the recorded frames that fit.
    void advance(double seconds);
    bool isPaused() const { return m_isPaused; }
    void setPaused(bool paused);
    /// Whether it goes round the record, from where it was scrubbed to, until the user takes over.
    bool isReplaying() const { return m_replayStart.has_value(); }
    /// Pauses after that many of the recorded frames, and shows the state and its animation in the other panels.
    void scrub(std::size_t position);
    void stepFrames(int count);
    /// Goes on live from the present frame.
    void takeOver();

    /// The inputs that the body does not feed.
    std::vector<const Input *> controls() const;
    /// The key that fires or holds it. 0 if it has none.
    int keyOf(InputId input) const;
    /// Sets a number or a switch, or fires a trigger.
    void give(InputId input, double value);
    /// Sends the nodes that chase to a place on the stage.
    void sendChasers(Vec2 target);
    bool usesKey(const QKeyEvent &event) const;
    /// Takes a press or a release.
    void handleKey(const QKeyEvent &event);
    void releaseKeys();

Q_SIGNALS:
    void frameShown();
    /// Of running, pausing or replaying.
    void modeChanged();
    void eventFired(const QString &name);

private:
    void announce(std::span<const Event> events);
    void showInPanels();

    Document &m_document;
    Transport &m_transport;
    std::optional<Rehearsal> m_rehearsal;
    HeldKeys m_keys;
    /// Those pressed since the last frame, so that the shortest tap counts.
    HeldKeys m_tapped;
    /// The switches that a key holds on.
    std::vector<InputId> m_heldSwitches;
    /// Those whose keys were let go. They go off with the next live frame, so that letting go ends no pause.
    std::vector<InputId> m_releasedSwitches;
    bool m_isPaused = false;
    std::optional<std::size_t> m_replayStart;
    /// Seconds of the replay that are still to be played.
    double m_owed = 0;
};

} // namespace fliptween
