#pragma once

#include "runtime/editing/compiled_project.h"
#include "runtime/model/value_types.h"

#include <fliptween/player.h>

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>

namespace fliptween {

class Workspace;

/// Interact mode: a small game loop around the runtime's own player. For a project with machines it only keeps the
/// time, and the workspace's playground does the rest.
class Interaction : public QObject {
    Q_OBJECT

public:
    enum class Mix { CrossFade, Blend, Layer };

    explicit Interaction(Workspace &workspace);

    bool isRunning() const;
    /// Call these only while Interact mode is running.
    const Pose &pose();
    void trigger(const std::string &animation, Mix mix = Mix::CrossFade);
    /// In the scene's coordinates. The nodes that chase keep their distance from each other.
    void moveTarget(Vec2 to);
    /// Moves the target, in steps of a tenth of the stage's width.
    void stepTarget(Vec2 steps);
    std::vector<Vec2> targets();
    /// Each animation in the mix, with its weight.
    std::vector<std::pair<std::string_view, double>> weights() const;

    int frameRate() const { return m_frameRate; }
    void setFrameRate(int framesPerSecond);
    /// Runs the whole frames that fit in this much more time. The clock calls it.
    void advance(double seconds);
    /// Leaves the calls of `advance` to the caller.
    void stopClock();

Q_SIGNALS:
    void frameShown();
    void frameRateChanged();
    void eventFired(const QString &name);

private:
    void setRunning(bool running);
    /// With a player of its own, or with the playground.
    void restart();
    /// The nodes that have a `chase`, or else the selected node. The first one leads.
    std::vector<const Node *> chasers() const;
    Matrix spaceOf(const Node &node);
    void sendChasers();
    void wearSkins();
    void notePlay(PlayId play);

    Workspace &m_workspace;
    std::optional<Player> m_player;
    /// The project that the player was made from.
    CompiledProject m_scene;
    AnimationId m_animation;
    std::vector<PlayId> m_plays;
    /// The target's offset from the rest position.
    Vec2 m_offset;
    int m_frameRate = 60;
    double m_owed = 0;
    bool m_wasPlaying = false;
    QTimer m_timer;
    QElapsedTimer m_clock;
};

} // namespace fliptween
