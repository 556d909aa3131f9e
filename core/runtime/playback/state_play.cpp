#include "runtime/playback/state_play.h"

namespace fliptween {
namespace {

double passesPerCycle(const CompiledAnimation &animation)
{
    return animation.loop == LoopMode::PingPong ? 2 : 1;
}

} // namespace

void StatePlay::weigh(const CompiledMotion &motion, std::span<const double> inputs)
{
    const std::vector<CompiledMotion::Stop> &stops = motion.stops;
    lead = partner = noIndex;
    partnerShare = 0;
    if (stops.empty())
        return;
    const double value = motion.by ? motion.by->of(inputs) : 0;
    const auto above = std::ranges::upper_bound(stops, value, {}, &CompiledMotion::Stop::value);
    if (above == stops.begin() || above == stops.end()) {
        lead = (above == stops.begin() ? stops.front() : stops.back()).animation;
        return;
    }
    const auto under = above - 1;
    const double share = (value - under->value) / (above->value - under->value);
    const bool isUpperHeavier = share >= 0.5;
    lead = (isUpperHeavier ? above : under)->animation;
    partnerShare = isUpperHeavier ? 1 - share : share;
    if (partnerShare > 0)
        partner = (isUpperHeavier ? under : above)->animation;
}

double StatePlay::passLength(const detail::SceneData &scene) const
{
    const auto durationOf = [&](std::size_t index) { return index == noIndex ? 0 : scene.animations[index].duration; };
    return (1 - partnerShare) * durationOf(lead) + partnerShare * durationOf(partner);
}

double StatePlay::passesPerSecond(const detail::SceneData &scene) const
{
    const double length = passLength(scene);
    return length > instant ? speed / length : 0;
}

double StatePlay::leadPace(const detail::SceneData &scene) const
{
    const double duration = scene.animations[lead].duration;
    return duration > instant && passLength(scene) > instant ? passesPerSecond(scene) * duration
                                                             : std::min(speed, instant);
}

void StatePlay::takePhaseOf(const StatePlay &other, const detail::SceneData &scene)
{
    if (lead == noIndex || other.lead == noIndex)
        return;
    const CompiledAnimation &was = scene.animations[other.lead];
    const Playhead playhead = other.playheadIn(was);
    // One that has run to its end hands over the start of the next cycle.
    if (was.duration <= instant || playhead.distanceToEnd(1) <= instant)
        return;
    phase = playhead.position() / was.period() * passesPerCycle(scene.animations[lead]);
    hasMoved = other.hasMoved;
}

void StatePlay::advance(double seconds, const detail::SceneData &scene)
{
    phase += seconds * passesPerSecond(scene);
    if (phase >= 4)
        phase = 2 + std::fmod(phase, 2.0);
    hasMoved = hasMoved || speed > 0;
    fade.advance(seconds);
}

} // namespace fliptween
