#pragma once

#include "authoring/export/godot/motion.h"
#include "authoring/export/godot/track_text.h"

#include <QStringList>

namespace fliptween::godot {

inline constexpr const char *playerName = "AnimationPlayer";

/// Gathers the tracks of every animation. Godot leaves a property as the last animation left it,
/// so one that any animation moves gets a track in all of them.
class AnimationPlayer {
public:
    /// `baked` is what `bake` made of `source`. Both outlive it.
    AnimationPlayer(const Project &source, const Project &baked, const Dialect &dialect);
    Q_DISABLE_COPY_MOVE(AnimationPlayer)

    const std::vector<Motion> &motions() const { return m_motions; }

    /// These two animate the property at `path` if it ever moves, and return its rest value.
    std::string animate(const std::string &path, TrackKind kind, const std::function<Line(const Motion &)> &lineOf);
    double animateNumber(const std::string &path, const Node &node, Property property);

    /// Adds the animations, and the node as a child of the root.
    void write(ResourceFile &file, QStringList &warnings);

private:
    void addTrack(std::size_t animation, std::string_view type, const std::string &path, std::string keys);
    void addTracks(const std::string &path, TrackKind kind, const std::vector<Line> &lines);
    std::string writeAnimation(std::size_t index, const std::string &name, ResourceFile &file, QStringList &warnings);
    void addTransitions(const std::vector<std::string> &names, Fields &fields) const;
    void warnOfLimits(QStringList &warnings) const;

    const Project &m_baked;
    Dialect m_dialect;
    NodesById m_sourceNodes;
    Animation m_still{.duration = 0};
    Motion m_rest;
    std::vector<Motion> m_motions;
    /// For each animation.
    std::vector<Fields> m_tracks;
    std::size_t m_valueTrackCount = 0;
    std::size_t m_bezierTrackCount = 0;
    std::size_t m_bytes = 0;
};

} // namespace fliptween::godot
