#pragma once

#include "authoring/export/godot/tracks/motion.h"
#include "authoring/export/godot/tracks/track_text.h"

#include <QStringList>

#include <set>

namespace fliptween::godot {

inline constexpr const char *playerName = "AnimationPlayer";

/// Gathers the tracks of every animation. In Godot 4 each has only those that it drives, and `RESET` has the rest
/// pose. Godot 3 leaves a property as the last animation left it, so there one that any moves has a track in all.
class AnimationPlayer {
public:
    /// `baked` is what `bake` made of `source`. Both outlive it.
    AnimationPlayer(const Project &source, const Project &baked, const Dialect &dialect);
    Q_DISABLE_COPY_MOVE(AnimationPlayer)

    const std::vector<Motion> &motions() const { return m_motions; }

    using LineOf = std::function<Line(const Motion &)>;
    using Drives = std::function<bool(const Motion &)>;

    /// These three animate the property at `path` if it ever moves, and return its rest value.
    std::string animate(const std::string &path, const LineOf &lineOf);
    /// An animation that `drives` it has a track even if that stays at rest, since as a layer it overrides others.
    std::string animateSteps(const std::string &path, const LineOf &lineOf, const Drives &drives);
    double animateNumber(const std::string &path, const Node &node, Property property);

    /// Gives `RESET` a stepped track that no animation has, so that the player's script knows of the property.
    void addToReset(const std::string &path, const std::string &rest);

    /// Adds the animations, and the node as a child of the root.
    void write(ResourceFile &file, bool autoplays, QStringList &warnings);

private:
    void addTrack(std::size_t animation, std::string_view type, const std::string &path, std::string keys);
    /// Without `drives`, an animation drives the property if its line leaves `rest`.
    void addTracks(const std::string &path, TrackKind kind, const std::vector<Line> &lines, const Value &rest,
                   const Drives &drives = {});
    void addRestTrack(const std::string &path, TrackKind kind, const Value &rest);
    std::vector<Line> linesOf(const LineOf &lineOf) const;
    std::string writeReset(ResourceFile &file);
    std::string writeAnimation(std::size_t index, const std::string &name, ResourceFile &file, QStringList &warnings);
    void addTransitions(const std::vector<std::string> &names, Fields &fields) const;
    void warnOfLimits(QStringList &warnings) const;

    const Project &m_baked;
    Dialect m_dialect;
    NodesById m_sourceNodes;
    Animation m_still{.duration = 0};
    Motion m_rest;
    std::vector<Motion> m_motions;
    struct Tracks {
        Fields fields;
        std::size_t count = 0;
    };
    /// For each animation, and last for `RESET`.
    std::vector<Tracks> m_tracks;
    std::set<std::string> m_resetPaths;
    std::size_t m_valueTrackCount = 0;
    std::size_t m_bezierTrackCount = 0;
    std::size_t m_bytes = 0;
};

/// The name of each animation in a scene. One that Godot would refuse is changed, with a warning.
std::vector<std::string> animationNames(const Project &project, const Dialect &dialect, QStringList &warnings);

} // namespace fliptween::godot
