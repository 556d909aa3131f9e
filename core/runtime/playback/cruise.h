#pragma once

#include "runtime/playback/mix.h"

namespace fliptween::detail {

class Director;

/// A player whose whole motion is one clock, with nothing due before `limit`: no cue, end, fade or choice. A crowd
/// keeps these side by side, and moves the clock without touching the player's own memory. `Director::wake` hands it
/// back.
struct Cruise {
    static constexpr std::uint32_t noAnimation = UINT32_MAX;

    /// A state's phase, or else a play's position.
    double clock = 0;
    /// The player must wake before its clock reaches this. Minus infinity while it is awake.
    double limit = -std::numeric_limits<double>::infinity();
    /// The player's own speed, and the clock's units in each of the player's seconds. Neither is negative.
    double speed = 0;
    double rate = 0;
    /// As in a `StatePlay`.
    double partnerShare = 0;
    std::uint32_t lead = noAnimation;
    std::uint32_t partner = noAnimation;
    bool isState = false;
    bool isMirrored = false;
    bool hasSkins = false;
    /// Whether the player's events are those of an earlier step.
    bool hasStepped = false;

    /// The result is not `isOn` unless one clock can stand for all of the player's motion.
    static Cruise of(const Director &director);

    bool isOn() const { return limit > -std::numeric_limits<double>::infinity(); }
    /// `seconds` is not negative. The products are grouped as a player groups them, so that both round alike.
    double clockAfter(double seconds) const { return clock + seconds * speed * rate; }

    /// What `forEachMixStep` would give for the player.
    template<class Visit>
    void forEachMixStep(const SceneData &scene, Visit visit) const
    {
        if (lead == noAnimation)
            return;
        if (isState) {
            const StatePlay play{lead, partner == noAnimation ? noIndex : partner, partnerShare, clock};
            forEachStepOf(play, MixStep::Kind::Add, true, scene, visit);
        } else {
            const CompiledAnimation &animation = scene.animations[lead];
            visit(MixStep{MixStep::Kind::Replace, true, &animation, animation.momentAt(clock), 1});
        }
    }
};

} // namespace fliptween::detail
