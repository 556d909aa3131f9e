#include "runtime/playback/mixer.h"

namespace fliptween::detail {
namespace {

/// Room is made for this many at once, so that ordinary use never allocates again.
constexpr std::size_t usualPlays = 16;
/// A cross-fade restarts the fades of those that leave, so frequent ones would keep every play for
/// ever. It drops those lighter than this.
constexpr double faintestWeight = 1e-4;

} // namespace

Mixer::Mixer(Scene scene) : m_pose(std::move(scene))
{
    std::size_t cues = 0;
    for (const CompiledAnimation &animation : this->scene().animations)
        cues += animation.cues.size();
    const std::size_t events = 4 * usualPlays + std::min<std::size_t>(2 * cues, 1024);
    m_plays.reserve(usualPlays);
    m_pending.reserve(events);
    m_returned.reserve(events);
    m_stretch.reserve(events);
    m_merged.reserve(events);
}

Play *Mixer::find(PlayId id)
{
    const auto found = std::ranges::find(m_plays, id, &Play::id);
    return found == m_plays.end() ? nullptr : &*found;
}

Event Mixer::eventOf(const Play &play, EventKind kind) const
{
    return {kind, {}, {}, scene().animationNames.names()[play.animation], play.id};
}

PlayId Mixer::start(std::size_t animation, Play::Role role, const PlayOptions &options)
{
    const CompiledAnimation &compiled = scene().animations[animation];
    const bool fromEnd = options.speed * speed < 0 && compiled.loop == LoopMode::Once;
    const double fade = options.fade.value_or(compiled.fade);
    const Playhead playhead(compiled, options.start.value_or(fromEnd ? compiled.duration : 0));
    Play &play =
        m_plays.emplace_back(Play{PlayId{++m_lastId}, animation, role, playhead, Fade(0), options.speed, fade});
    play.fade.start(options.weight, fade);
    return play.id;
}

PlayId Mixer::crossFade(std::size_t animation, const PlayOptions &options)
{
    const double fade = options.fade.value_or(scene().animations[animation].fade);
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
    current = start(animation, Play::Role::Base, incoming);
    return current;
}

void Mixer::interrupt(Play &play, double fade)
{
    if (play.state == Play::State::Active)
        m_pending.push_back(eventOf(play, EventKind::Interrupted));
    play.state = Play::State::Leaving;
    play.fade.start(0, fade);
}

void Mixer::playUnlessPlaying(AnimationId animation)
{
    const std::size_t index = scene().indexOf(animation);
    const Play *playing = find(current);
    const bool isPlaying = playing && playing->animation == index && playing->state == Play::State::Active;
    if (index != noIndex && !isPlaying)
        crossFade(index, {});
}

void Mixer::moveTo(std::size_t node, Vec2 target)
{
    auto found = std::ranges::find(m_chasers, node, &NodeChaser::node);
    if (found == m_chasers.end())
        found = m_chasers.insert(found, {node, Chaser(scene().project.nodes[node])});
    // A target that creeps along within the arrival distance is no reason to set out.
    if (found->chaser.moveTo(target) && found->chaser.timeToArrive() > 0.0)
        playUnlessPlaying(found->chaser.chase().moving);
}

double Mixer::nextStop(double direction, double most) const
{
    for (const Play &play : m_plays) {
        if (play.state == Play::State::Active && play.speed != 0)
            most = std::min(most, play.playhead.distanceToEnd(direction * play.speed) / std::abs(play.speed));
    }
    for (const NodeChaser &entry : m_chasers)
        most = std::min(most, entry.chaser.timeToArrive().value_or(most));
    return most;
}

void Mixer::advancePlays(double direction, double seconds)
{
    m_stretch.clear();
    for (Play &play : m_plays) {
        const auto earlier = std::ssize(m_stretch);
        // The least move still lets a play that starts at its end fire and finish.
        const double distance = direction * play.speed * std::max(seconds, 1e-100);
        play.playhead.move(distance, [&](const Cue &cue, double along) {
            if (play.state == Play::State::Leaving)
                return false;
            missedEvents = missedEvents || m_pending.size() + m_stretch.size() >= Player::maxEventsPerStep;
            if (missedEvents)
                return false;
            Event event = eventOf(play, EventKind::Named);
            event.name = cue.name;
            event.node = cue.node == noIndex ? std::string_view() : scene().nodeNames.names()[cue.node];
            m_stretch.push_back({along / std::abs(play.speed), event});
            return true;
        });
        play.fade.advance(seconds);

        m_merged.clear();
        std::merge(m_stretch.begin(), m_stretch.begin() + earlier, m_stretch.begin() + earlier, m_stretch.end(),
                   std::back_inserter(m_merged),
                   [](const Timed &a, const Timed &b) { return a.time < b.time - instant; });
        m_stretch.swap(m_merged);
    }
    for (const Timed &timed : m_stretch)
        m_pending.push_back(timed.event);
    std::erase_if(m_plays, [](const Play &play) { return play.state == Play::State::Leaving && play.fade.isOver(); });
}

void Mixer::finishPlays()
{
    std::size_t next = noIndex;
    for (Play &play : m_plays) {
        if (play.state != Play::State::Active || !play.playhead.isFinished())
            continue;
        play.state = Play::State::Finished;
        m_pending.push_back(eventOf(play, EventKind::Finished));
        if (play.role == Play::Role::Layer)
            interrupt(play, play.fadeOut);
        else if (play.id == current && play.playhead.position() > instant) // Not after playing backwards.
            next = scene().animations[play.animation].next;
    }
    if (next != noIndex)
        crossFade(next, {});
}

void Mixer::advanceChasers(double seconds)
{
    for (NodeChaser &entry : m_chasers) {
        if (entry.chaser.advance(seconds)) {
            m_pending.push_back({EventKind::Arrived, {}, scene().nodeNames.names()[entry.node], {}, PlayId::None});
            playUnlessPlaying(entry.chaser.chase().arrived);
        }
    }
}

std::span<const Event> Mixer::advance(double seconds)
{
    // The step is cut at each finish and arrival, so what follows starts on time at any frame rate.
    const double direction = seconds < 0 ? -1 : 1;
    missedEvents = false;
    for (double left = std::abs(seconds); left > 0 && !missedEvents;) {
        const double stretch = nextStop(direction, left);
        advancePlays(direction, stretch);
        finishPlays();
        advanceChasers(stretch);
        // What is left within an instant is rounding, and must not start the next play moving.
        left = left - stretch > instant ? left - stretch : 0;
        missedEvents = missedEvents || (left > 0 && m_pending.size() >= Player::maxEventsPerStep);
    }
    m_returned.swap(m_pending);
    m_pending.clear();
    return m_returned;
}

const Pose &Mixer::pose()
{
    PoseData &data = Access::data(m_pose);
    data.update(scene(), [&](std::size_t node, std::span<const double> lags, std::span<PropertyValues> values) {
        const PropertySet driven =
            mixPlays(m_pose.scene(), m_plays, node, lags, values, std::span(data.spareBlock).first(values.size()));
        if (const auto found = std::ranges::find(m_chasers, node, &NodeChaser::node); found != m_chasers.end())
            found->chaser.apply(values);
        return PoseData::Animated{driven};
    });
    return m_pose;
}

} // namespace fliptween::detail
