#include "runtime/playback/director.h"

#include "runtime/playback/pose_data.h"

#include <algorithm>

namespace fliptween::detail {

PlayId Director::play(std::size_t animation, const PlayOptions &options)
{
    m_current = m_mixer.crossFade(animation, options, speed < 0);
    return m_current;
}

PlayId Director::add(std::size_t animation, Play::Role role, const PlayOptions &options)
{
    return m_mixer.start(animation, role, options, speed < 0);
}

const Play *Director::activePlay()
{
    const Play *play = m_mixer.find(m_current);
    return play && play->state == Play::State::Active ? play : nullptr;
}

void Director::playUnlessPlaying(std::size_t animation, bool isReversed)
{
    if (const Play *active = activePlay(); animation != noIndex && (!active || active->animation != animation))
        m_current = m_mixer.crossFade(animation, {}, isReversed);
}

void Director::moveTo(std::size_t node, Vec2 target)
{
    auto found = std::ranges::find(m_chasers, node, &NodeChaser::node);
    if (found == m_chasers.end())
        found = m_chasers.insert(found, {node, Chaser(scene().nodes[node])});
    // A target that creeps along within the arrival distance is no reason to set out.
    if (found->chaser.moveTo(target) && found->chaser.timeToArrive() > 0.0)
        playUnlessPlaying(scene().nodes[node].chase.moving, speed < 0);
}

double Director::timeToNextChoice(double direction, double most) const
{
    for (const NodeChaser &entry : m_chasers)
        most = std::min(most, entry.chaser.timeToArrive().value_or(most));
    return m_mixer.timeToNextFinish(direction, most);
}

void Director::advancePlays(double direction, double seconds)
{
    const bool wasActive = activePlay() != nullptr;
    m_mixer.advance(direction, seconds);
    const Play *play = m_mixer.find(m_current);
    // Nothing follows an animation that was played backwards, to its start.
    if (wasActive && play->state == Play::State::Finished && play->playhead.position() > instant)
        playUnlessPlaying(scene().animations[play->animation].next, direction < 0);
}

void Director::advanceChasers(double direction, double seconds)
{
    for (NodeChaser &entry : m_chasers) {
        if (!entry.chaser.advance(seconds))
            continue;
        m_mixer.events().push({EventKind::Arrived, {}, scene().nodeNames.names()[entry.node], {}, PlayId::None});
        playUnlessPlaying(scene().nodes[entry.node].chase.arrived, direction < 0);
    }
}

std::span<const Event> Director::advance(double seconds)
{
    const double scaled = seconds * (paused ? 0 : speed);
    const double direction = scaled < 0 ? -1 : 1;
    EventQueue &events = m_mixer.events();
    events.hasOverflowed = false;
    for (double left = std::abs(scaled); left > 0 && !events.hasOverflowed;) {
        const double part = timeToNextChoice(direction, left);
        advancePlays(direction, part);
        advanceChasers(direction, part);
        // What is left within an instant is rounding, and must not start the next play moving.
        left = left - part > instant ? left - part : 0;
        events.hasOverflowed |= left > 0 && events.pendingCount() >= Player::maxEventsPerStep;
    }
    return m_mixer.takeEvents();
}

const Pose &Director::pose()
{
    PoseData &data = Access::data(m_pose);
    const SceneData &compiled = scene();
    data.update(compiled, [&](const CopyBlock &copies, std::span<PropertyValues> values) {
        const PropertySet driven =
            mixPlays(compiled, m_mixer.plays(), copies, values, std::span(data.spareBlock).first(values.size()));
        if (const auto found = std::ranges::find(m_chasers, copies.node, &NodeChaser::node); found != m_chasers.end())
            found->chaser.apply(values);
        return PoseData::Animated{driven};
    });
    return m_pose;
}

} // namespace fliptween::detail
