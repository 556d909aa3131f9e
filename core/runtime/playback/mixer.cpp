#include "runtime/playback/mixer.h"

#include <algorithm>
#include <iterator>
#include <limits>

namespace fliptween::detail {
namespace {

/// Room is made for this many at once, so that ordinary use never allocates again.
constexpr std::size_t usualPlays = 16;
/// A scene that fires more in one frame has its players grow when they meet them.
constexpr std::size_t mostReservedCues = 32;
/// A cross-fade restarts the fades of those that leave, so frequent ones would keep every play for
/// ever. It drops those lighter than this.
constexpr double faintestWeight = 1e-4;

/// Never 0 unless `speed` is, even where the product underflows: a play that starts at its end must
/// move to fire its events and finish.
double distanceAt(double speed, double seconds)
{
    return speed == 0 ? 0
                      : std::copysign(std::max(std::abs(speed) * seconds, std::numeric_limits<double>::min()), speed);
}

} // namespace

Mixer::Mixer(const SceneData &scene)
    : m_scene(scene), m_events(usualPlays + std::min(scene.mostCuesPerFrame, mostReservedCues))
{
    m_plays.reserve(usualPlays);
    if (scene.mostCuesPerFrame > 0) {
        m_met.reserve(m_events.usualSize());
        m_merged.reserve(m_events.usualSize());
    }
}

Play *Mixer::find(PlayId id)
{
    const auto found = std::ranges::find(m_plays, id, &Play::id);
    return found == m_plays.end() ? nullptr : &*found;
}

Event Mixer::eventOf(const Play &play, EventKind kind) const
{
    return {kind, {}, {}, m_scene.animationNames.names()[play.animation], play.id};
}

PlayId Mixer::start(std::size_t animation, Play::Role role, const PlayOptions &options, bool isReversed)
{
    const CompiledAnimation &compiled = m_scene.animations[animation];
    const bool fromEnd = (isReversed ? options.speed > 0 : options.speed < 0) && compiled.loop == LoopMode::Once;
    const double fade = options.fade.value_or(compiled.fade);
    const Playhead playhead(compiled, options.start.value_or(fromEnd ? compiled.duration : 0));
    Play &play =
        m_plays.emplace_back(Play{PlayId{++m_lastId}, animation, role, playhead, Fade(0), options.speed, fade});
    play.fade.start(options.weight, fade);
    return play.id;
}

PlayId Mixer::crossFade(std::size_t animation, const PlayOptions &options, bool isReversed)
{
    const double fade = options.fade.value_or(m_scene.animations[animation].fade);
    const double total = baseWeight(m_plays);
    for (Play &play : m_plays) {
        if (play.role != Play::Role::Base)
            continue;
        // All leave together, from the share that each has now, so the sum stays 1.
        play.fade = Fade(play.fade.weight() / std::max(total, 1.0));
        interrupt(play, fade);
    }
    std::erase_if(
        m_plays, [](const Play &play) { return play.role == Play::Role::Base && play.fade.weight() < faintestWeight; });
    PlayOptions incoming = options;
    incoming.fade = total > 0 || options.fade ? fade : 0;
    return start(animation, Play::Role::Base, incoming, isReversed);
}

void Mixer::interrupt(Play &play, double fade)
{
    if (play.state == Play::State::Active)
        m_events.push(eventOf(play, EventKind::Interrupted));
    play.state = Play::State::Leaving;
    play.fade.start(0, fade);
}

double Mixer::timeToNextFinish(double direction, double most) const
{
    for (const Play &play : m_plays) {
        if (play.state == Play::State::Active && play.speed != 0)
            most = std::min(most, play.playhead.distanceToEnd(direction * play.speed) / std::abs(play.speed));
    }
    return most;
}

void Mixer::advance(double direction, double seconds)
{
    movePlayheads(direction, seconds);
    for (const MetCue &met : m_met) {
        Event event = eventOf(*met.play, EventKind::Named);
        event.name = met.cue->name;
        if (met.cue->node != noIndex)
            event.node = m_scene.nodeNames.names()[met.cue->node];
        m_events.push(event);
    }
    m_met.clear();
    std::erase_if(m_plays, [](const Play &play) { return play.state == Play::State::Leaving && play.fade.isOver(); });
    finishPlays();
}

void Mixer::movePlayheads(double direction, double seconds)
{
    for (Play &play : m_plays) {
        const auto earlier = std::ssize(m_met);
        play.playhead.move(distanceAt(direction * play.speed, seconds), [&](const Cue &cue, double along) {
            if (play.state == Play::State::Leaving)
                return false;
            m_events.hasOverflowed |= m_events.pendingCount() + m_met.size() >= Player::maxEventsPerStep;
            if (!m_events.hasOverflowed)
                m_met.push_back({along / std::abs(play.speed), &cue, &play});
            return !m_events.hasOverflowed;
        });
        play.fade.advance(seconds);
        if (earlier == 0 || earlier == std::ssize(m_met))
            continue;
        std::merge(m_met.begin(), m_met.begin() + earlier, m_met.begin() + earlier, m_met.end(),
                   std::back_inserter(m_merged),
                   [](const MetCue &a, const MetCue &b) { return a.time < b.time - instant; });
        m_met.swap(m_merged);
        m_merged.clear();
    }
}

void Mixer::finishPlays()
{
    for (Play &play : m_plays) {
        if (play.state != Play::State::Active || !play.playhead.isFinished())
            continue;
        play.state = Play::State::Finished;
        m_events.push(eventOf(play, EventKind::Finished));
        if (play.role == Play::Role::Layer)
            interrupt(play, play.fadeOut);
    }
}

std::span<const Event> Mixer::takeEvents()
{
    const std::span<const Event> events = m_events.take();
    releaseSpareRoom(m_met, m_events.usualSize(), events.size());
    releaseSpareRoom(m_merged, m_events.usualSize(), events.size());
    return events;
}

} // namespace fliptween::detail
