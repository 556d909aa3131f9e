#pragma once

#include "runtime/model/value_types.h"

#include <fliptween/pose.h>

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>

namespace fliptween {

class Document;

struct TimeRange {
    double from = 0;
    double to = 0;

    bool operator==(const TimeRange &) const = default;
};

/// The playhead in the document's selected animation, and the pose there.
class Transport : public QObject {
    Q_OBJECT

public:
    explicit Transport(Document &document);

    /// From 0 to the duration.
    double time() const;
    /// As `time`, but on a ping-pong's way back it runs on past the duration.
    double position() const { return m_position; }
    double duration() const;
    /// Seconds of one of the stage's frames.
    double frameDuration() const;
    double nearestFrame(double time) const;
    /// Where an effect or a sound that is added now goes: the playhead's frame, or 0 while that runs.
    double insertionTime() const { return isPlaying() ? 0 : nearestFrame(time()); }
    /// The time to sample for a position. A loop's very end shows its last keys, which an edit
    /// there changes, and not its start.
    double shownTime(double position) const;
    /// The stage's frame that the playhead is in, from 0.
    double frameNumber() const;
    const Pose &pose();
    /// Whether `pose` is the rest pose, whatever the time.
    void setShowsRest(bool showsRest);

    /// The names of the skins that `pose` wears. The later wins.
    std::vector<std::string> skins() const;
    /// Putting one on takes off those that it would hide altogether.
    void setSkin(SkinId id, bool isOn);
    void clearSkins();

    bool isPlaying() const { return m_timer.isActive(); }
    void setPlaying(bool playing);
    void seek(double time);
    /// `seek`, for a user who moves the playhead by hand, and wants to hear what lies there.
    void scrub(double time);
    void stepFrames(int count);
    /// Moves on as playing for that long does. The clock calls it.
    void advance(double seconds);
    /// Until the clock next calls `advance`. It is shorter than a frame just before an event that has a sound.
    int tickMilliseconds() const { return m_timer.interval(); }

    double speed() const { return m_speed; }
    void setSpeed(double speed);
    /// Whether playback starts over at the end, even if the animation itself does not.
    void setLooping(bool looping) { m_looping = looping; }
    /// The part that plays, if not all.
    std::optional<TimeRange> range() const;
    void setRange(std::optional<TimeRange> range);

Q_SIGNALS:
    void timeChanged();
    /// Of playing, the speed or the range.
    void stateChanged();
    void eventFired(const QString &name);
    void skinsChanged();
    void scrubbed(double from, double to);

private:
    void followDocument();
    void moveTo(double position);
    void fireBetween(double from, double to);
    void startTick();

    Document &m_document;
    AnimationId m_animation;
    double m_position = 0;
    double m_speed = 1;
    bool m_looping = true;
    bool m_showsRest = false;
    /// Some may have left the project, and come back with an undo.
    std::vector<SkinId> m_skins;
    /// The duration and the frame's duration that listeners last heard of.
    std::pair<double, double> m_timing;
    std::optional<TimeRange> m_range;
    std::optional<Pose> m_pose;
    bool m_poseIsStale = true;
    QTimer m_timer{this};
    QElapsedTimer m_clock;
};

} // namespace fliptween
