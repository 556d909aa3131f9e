#include "runtime/playback/mixer.h"

#include <algorithm>
#include <bit>

namespace fliptween::detail {
namespace {

/// A player that outgrows its first room takes this much at once, so that ordinary use never allocates again.
constexpr std::size_t manyPlays = 16;

/// The plays that a new player has room for. A small character's player stays small, and one that has machines seldom
/// needs any.
std::size_t usualPlays(const SceneData &scene)
{
    return std::min<std::size_t>((scene.machines.empty() ? 8 : 2) + scene.instances.size() / 4, manyPlays);
}

/// A cross-fade restarts the fades of those that leave, so frequent ones would keep every play for
/// ever. It drops those lighter than this.
constexpr double faintestWeight = 1e-4;

} // namespace

Mixer::Mixer(const SceneData &scene) : m_scene(&scene), m_events(scene, usualPlays(scene) / 2)
{
    m_plays.reserve(usualPlays(scene));
}

void Mixer::copyFrom(const Mixer &other)
{
    m_scene = other.m_scene;
    resume(other.m_plays, other.lastId());
    m_events.copyWaiting(other.m_events);
}

void Mixer::resume(std::span<const Play> plays, PlayId lastId)
{
    makeRoomFor(plays.size());
    m_plays.assign(plays.begin(), plays.end());
    m_lastId = static_cast<std::uint64_t>(lastId);
}

void Mixer::makeRoomFor(std::size_t plays)
{
    if (plays > m_plays.capacity())
        m_plays.reserve(std::max(manyPlays, std::bit_ceil(plays)));
}

Play *Mixer::find(PlayId id)
{
    const auto found = std::ranges::find(m_plays, id, &Play::id);
    return found == m_plays.end() ? nullptr : &*found;
}

PlayId Mixer::start(std::size_t animation, Play::Role role, const PlayOptions &options, bool isReversed)
{
    const CompiledAnimation &compiled = m_scene->animations[animation];
    const bool fromEnd = (isReversed ? options.speed > 0 : options.speed < 0) && compiled.loop == LoopMode::Once;
    const double fade = options.fade.value_or(compiled.fade);
    const Playhead playhead(compiled, options.start.value_or(fromEnd ? compiled.duration : 0));
    makeRoomFor(m_plays.size() + 1);
    Play &play =
        m_plays.emplace_back(Play{PlayId{++m_lastId}, animation, playhead, Fade(0), options.speed, fade, role});
    play.fade.start(options.weight, fade);
    return play.id;
}

PlayId Mixer::crossFade(std::size_t animation, const PlayOptions &options, bool isReversed, bool hasPoseBelow)
{
    const double fade = options.fade.value_or(m_scene->animations[animation].fade);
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
    incoming.fade = total > 0 || hasPoseBelow || options.fade ? fade : 0;
    return start(animation, Play::Role::Base, incoming, isReversed);
}

void Mixer::interrupt(Play &play, double fade)
{
    if (play.state == Play::State::Active)
        m_events.interrupt(*m_scene, {play.id, play.animation});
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
    for (Play &play : m_plays) {
        play.playhead.move(distanceAt(direction * play.speed, seconds), [&](const Cue &cue, double along) {
            return play.state != Play::State::Leaving
                   && m_events.meet(along / std::abs(play.speed), cue, play.animation, play.id);
        });
        m_events.endPlayhead();
        play.fade.advance(seconds);
    }
    m_events.endMove(*m_scene);
    std::erase_if(m_plays, [](const Play &play) { return play.state == Play::State::Leaving && play.fade.isOver(); });
    finishPlays();
}

void Mixer::finishPlays()
{
    for (Play &play : m_plays) {
        if (play.state != Play::State::Active || !play.playhead.isFinished())
            continue;
        play.state = Play::State::Finished;
        m_events.push({EventKind::Finished, {}, {}, m_scene->animationNames.names()[play.animation], play.id});
        if (play.role == Play::Role::Layer)
            interrupt(play, play.fadeOut);
    }
}

} // namespace fliptween::detail
