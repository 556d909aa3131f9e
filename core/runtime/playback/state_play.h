#pragma once

#include "runtime/playback/play.h"

namespace fliptween {

/// The motion of a state, while it is the present one or fades out: one animation, or two neighbours of a blend.
struct StatePlay {
    /// The heavier animation, which gives the frames and events. `noIndex` if the state plays nothing.
    std::size_t lead = noIndex;
    std::size_t partner = noIndex;
    /// From 0 to a half.
    double partnerShare = 0;
    /// Passes of its animations, which both share. It goes back by 2 on reaching 4, which keeps it small and
    /// changes nothing in a loop or a ping-pong.
    double phase = 0;
    /// 0 or more.
    double speed = 1;
    bool hasMoved = false;
    Fade fade{1};

    /// Takes the animations that `motion` has for these inputs, and keeps the phase.
    void weigh(const CompiledMotion &motion, std::span<const double> inputs);

    /// Seconds of one pass at a speed of 1.
    double passLength(const detail::SceneData &scene) const;
    /// 0 if a pass takes no time.
    double passesPerSecond(const detail::SceneData &scene) const;
    /// Seconds of the lead in each second. Never 0 unless `speed` is, so that even one of no length fires its events.
    double leadPace(const detail::SceneData &scene) const;
    /// The place of `animation`, which is the lead or its partner.
    Playhead playheadIn(const CompiledAnimation &animation) const
    {
        return {animation, phase * animation.duration, hasMoved};
    }
    /// Starts at the share of its cycle that `other` has reached.
    void takePhaseOf(const StatePlay &other, const detail::SceneData &scene);
    void advance(double seconds, const detail::SceneData &scene);
};

} // namespace fliptween
