#pragma once

#include "authoring/export/export.h"
#include "authoring/export/omissions.h"

#include "runtime/editing/compiled_project.h"

namespace fliptween {

/// One cycle of an animation as pictures of the stage, a steady number of them a second. Each is
/// drawn when it is asked for. Its const functions can be called on several threads at once.
class Film {
public:
    /// Of the animation that the job names, or else the first, or else the rest pose. Throws
    /// Error if the pictures would be too large or too many.
    explicit Film(const ExportJob &job);
    Film(const ExportJob &job, const CompiledProject &scene, std::optional<std::string> animation);

    /// The job's project, with the background that its options ask for.
    static Project projectOf(const ExportJob &job);
    static CompiledProject sceneOf(const ExportJob &job) { return CompiledProject(projectOf(job)); }

    std::string name() const { return m_animation.value_or("rest"); }
    QSize size() const { return m_size; }
    /// Of `threads`, those that may draw it at once, if each also keeps so many pictures for later stages.
    int threadsToDraw(int threads, int keptPictures = 0) const;
    double fps() const { return m_fps; }
    /// At least 1.
    int count() const { return m_count; }
    /// Seconds, with a ping-pong's way back. A still lasts one picture.
    double length() const { return m_length; }
    bool repeats() const { return m_timing && m_timing->repeats(); }
    std::span<const Cue> cues() const { return m_timing ? m_timing->cues : std::span<const Cue>(); }
    QStringList omissions(Carries carries) const;

    /// When a picture appears, in seconds. That of `count()` is `length()`.
    double start(int index) const { return index < m_count ? index / m_fps : m_length; }
    /// The time to show in a format that stops on its last picture, which must then be the last pose.
    double timeShown(int index, bool isLast) const
    {
        return isLast && index > 0 && !repeats() ? m_length : start(index);
    }

    const Pose &poseAt(double time);
    /// ARGB32, not premultiplied.
    QImage pictureAt(double time) const;
    /// The same as a copy of that part of it.
    QImage pictureAt(double time, QRect area) const;
    /// `known`, grown to hold the picture's pixels that are not wholly clear.
    QRect areaAt(double time, QRect known) const;

private:
    Pose newPoseAt(double time) const;

    /// It has read every image, so its copies, of which each thread needs its own, share them.
    ImageStore m_images;
    std::vector<std::string> m_skins;
    int m_scale;
    std::optional<std::string> m_animation;
    CompiledProject m_scene;
    Pose m_pose;
    /// The animation's, or `noIndex` for the rest pose.
    std::size_t m_index = noIndex;
    const CompiledAnimation *m_timing = nullptr;
    double m_fps;
    double m_length;
    int m_count = 1;
    QSize m_size;
};

/// One picture of a film.
struct Still {
    const Film *film;
    /// Seconds.
    double time;
};

/// The part of the stage that any of the pictures draws on. Null if all are clear. There is at least one.
QRect areaDrawnOn(const std::vector<Still> &stills, int threads, const Progress &progress);

} // namespace fliptween
