#include "runtime/playback/cruise.h"

#include "runtime/playback/director.h"
#include "runtime/playback/pose_data.h"

namespace fliptween::detail {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

/// A little before `seconds`, by more than rounding and the instant by which a playhead looks ahead.
double safelyBefore(double seconds, double period)
{
    return seconds - 4 * instant - 1e-12 * period;
}

/// The position of the next cue of a playhead that has moved, which may lie in the next period.
double nextCueAfter(double position, const CompiledAnimation &animation)
{
    const auto next = std::ranges::upper_bound(animation.cues, position + instant, {}, &Cue::time);
    if (next != animation.cues.end())
        return next->time;
    return animation.repeats() && !animation.cues.empty() ? animation.period() + animation.cues.front().time : never;
}

bool isAtFullWeight(const Fade &fade)
{
    return fade.isOver() && fade.goal == 1;
}

void followPlay(const Play &play, const SceneData &scene, Cruise &cruise)
{
    const CompiledAnimation &animation = scene.animations[play.animation];
    const Playhead &playhead = play.playhead;
    const bool isAboutToFinish = playhead.isFinished() && play.state == Play::State::Active;
    if (play.role != Play::Role::Base || !isAtFullWeight(play.fade) || play.speed < 0 || isAboutToFinish)
        return;
    cruise.lead = static_cast<std::uint32_t>(play.animation);
    cruise.clock = playhead.position();
    const bool standsAtEnd = !animation.repeats() && cruise.clock == animation.duration && playhead.hasMoved()
                             && playhead.isFinished() == (animation.loop == LoopMode::Once);
    if (play.speed == 0 || standsAtEnd) {
        cruise.limit = never;
    } else if (playhead.hasMoved() && !playhead.isFinished() && cruise.clock > instant) {
        cruise.rate = play.speed;
        const double period = animation.repeats() ? animation.period() : animation.duration;
        cruise.limit = safelyBefore(std::min(nextCueAfter(cruise.clock, animation), period), period);
    }
}

void followState(const MachineRun &run, const SceneData &scene, Cruise &cruise)
{
    const StatePlay &play = run.present();
    if (run.playCount > 1 || run.mustChoose || run.entered.any() || !isAtFullWeight(play.fade)
        || (play.speed > 0 && !play.hasMoved) || (run.holdEnd && !run.isHeld))
        return;
    // All that follows is in passes.
    const auto phaseBefore = [&](double passes, double length) {
        return length > instant ? safelyBefore(passes * length, 4 * length) / length : -never;
    };
    double limit = run.holdEnd ? std::min(4.0, phaseBefore(*run.holdEnd, play.passLength(scene))) : 4;
    if (play.lead != noIndex && !scene.animations[play.lead].cues.empty()) {
        const CompiledAnimation &lead = scene.animations[play.lead];
        const double position = play.playheadIn(lead).position();
        if (const double next = nextCueAfter(position, lead); next < never)
            limit = std::min(limit, phaseBefore(play.phase + (next - position) / lead.duration, lead.duration));
    }
    cruise.clock = play.phase;
    cruise.limit = limit;
    cruise.rate = play.passesPerSecond(scene);
    cruise.partnerShare = play.partnerShare;
    cruise.lead = static_cast<std::uint32_t>(play.lead);
    cruise.partner = static_cast<std::uint32_t>(play.partner);
    cruise.isState = true;
    cruise.isMirrored = run.isMirrored;
}

} // namespace

Cruise Cruise::of(const Director &director)
{
    const Machines &machines = director.machines();
    const std::span<const Play> plays = director.mixer().plays();
    const auto isCounting = [](const auto &trigger) { return trigger.secondsLeft != InputValues::Trigger::runOut; };
    Cruise cruise;
    cruise.speed = director.paused ? 0 : director.speed;
    if (cruise.speed < 0 || plays.size() + machines.runs.size() > 1 || !director.chasers().empty()
        || std::ranges::any_of(machines.inputs.triggers, isCounting))
        return cruise;
    const SceneData &scene = director.scene();
    cruise.hasSkins = !scene.skins.empty() && !director.poseData().skins.empty();
    if (!plays.empty())
        followPlay(plays.front(), scene, cruise);
    else if (machines.runs.empty())
        cruise.limit = never;
    else if (!machines.inputs.haveChanged)
        followState(machines.runs.front(), scene, cruise);
    return cruise;
}

void Director::endCruise() noexcept
{
    Cruise &cruise = *std::exchange(m_cruise, nullptr);
    cruise.limit = -never;
    if (!cruise.hasStepped)
        return;
    m_mixer.events().forgetLastStep();
    if (cruise.isState)
        m_machines.runs.front().present().phase = cruise.clock;
    else if (cruise.rate > 0)
        m_mixer.find(m_mixer.plays().front().id)->playhead.resume(cruise.clock, true, false);
}

} // namespace fliptween::detail
