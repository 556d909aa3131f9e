#pragma once

#include "runtime/editing/compiled_project.h"

namespace fliptween::edit {

/// A track beside its compiled form: the curve that it really plays. It points into the scene.
class TrackShape {
public:
    /// Absent unless the track is there and gives numbers or switches.
    static std::optional<TrackShape> of(const CompiledProject &scene, TrackId id);
    /// Without a search, by indexes into the scene's project.
    static std::optional<TrackShape> of(const CompiledProject &scene, std::size_t animation, std::size_t track);

    const Track &track() const { return *m_track; }
    const CompiledAnimation &animation() const { return *m_animation; }
    const Curve &curve() const { return *m_curve; }
    /// Null for a curve without keys.
    const KeyedCurve *keys() const { return m_curve->keyed(); }
    /// Whether the other track, which may be of another scene, plays the same values.
    bool operator==(const TrackShape &other) const;
    /// The track's signal before `follow` is applied.
    const Signal &target() const;

    /// From 0 to the duration, where it gives the value that the loop's end runs into.
    double at(double time) const;
    /// `at` for many times, each replaced by its value.
    void sample(std::span<double> times) const;
    /// The property's value from all the node's tracks together, on a rest value of 0.
    double totalAt(double time) const;
    /// The change per second, just after `time` or just before.
    double speedAt(double time, End side = End::First) const;
    /// The lowest and highest value over the animation.
    std::pair<double, double> range() const;
    /// As `Signal::breaks`, and just the ends if there would be more than `most` besides its keys.
    std::vector<double> breaks(double from, double to, std::size_t most) const;

private:
    const Track *m_track = nullptr;
    const Curve *m_curve = nullptr;
    const StageInfo *m_stage = nullptr;
    const CompiledTrack *m_compiled = nullptr;
    const CompiledAnimation *m_animation = nullptr;
};

} // namespace fliptween::edit
