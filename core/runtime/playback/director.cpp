#include "runtime/playback/director.h"

#include "runtime/compiled/prefetch.h"
#include "runtime/playback/mix.h"
#include "runtime/playback/pose_data.h"

#include <fliptween/error.h>

#include <algorithm>

namespace fliptween::detail {

Director::Director(Scene scene)
    : m_pose(std::move(scene)), m_mixer(Access::data(m_pose.scene())), m_machines(Access::data(m_pose.scene()))
{}

void Director::copyFrom(const Director &other)
{
    if (&scene() != &other.scene()) {
        m_sceneOfEvents = m_sceneOfEvents.value_or(m_pose.scene());
        m_pose = Pose(other.m_pose.scene());
    }
    poseData().skins = other.poseData().skins;
    m_mixer.copyFrom(other.m_mixer);
    m_machines = other.m_machines;
    m_current = other.m_current;
    m_chasers = other.m_chasers;
    speed = other.speed;
    paused = other.paused;
}

PlayId Director::play(std::size_t animation, const PlayOptions &options)
{
    m_current = m_mixer.crossFade(animation, options, speed < 0, m_machines.haveStarted());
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
        m_current = m_mixer.crossFade(animation, {}, isReversed, m_machines.haveStarted());
}

bool Director::coversMachines()
{
    const Play *play = m_mixer.find(m_current);
    return play && play->fade.goal >= 1;
}

Chaser &Director::chaserOf(std::size_t node)
{
    auto found = std::ranges::find(m_chasers, node, &NodeChaser::node);
    if (found == m_chasers.end())
        found = m_chasers.insert(found, {node, Chaser(scene().nodes[node])});
    return found->chaser;
}

void Director::moveTo(std::size_t node, Vec2 target)
{
    // A target that creeps along within the arrival distance is no reason to set out.
    if (Chaser &chaser = chaserOf(node); chaser.moveTo(target) && chaser.timeToArrive() > 0.0)
        playUnlessPlaying(scene().nodes[node].chase.moving, speed < 0);
}

double Director::timeToNextChoice(double direction, double most) const
{
    for (const NodeChaser &entry : m_chasers)
        most = std::min(most, entry.chaser.timeToArrive().value_or(most));
    return m_machines.timeToNextChoice(scene(), m_mixer.timeToNextFinish(direction, most));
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

void Director::prefetchParts() const
{
    if (!m_mixer.plays().empty())
        prefetch(m_mixer.plays().front());
    if (!m_machines.runs.empty()) {
        const MachineRun &run = m_machines.runs.front();
        prefetchBytes(&run, offsetof(MachineRun, allPlays) + sizeof(StatePlay));
        prefetchBytes(m_machines.inputs.values.data(), 1);
        prefetchBytes(m_machines.inputs.triggers.data(), 1);
    }
    m_mixer.events().prefetchRoom();
}

void Director::checkStep(double seconds) const
{
    if (seconds * (paused ? 0 : speed) < 0 && !m_machines.runs.empty())
        throw Error("machines cannot run backwards, so the speed and a step must not be negative");
}

std::span<const Event> Director::advance(double seconds)
{
    checkStep(seconds);
    const double scaled = seconds * (paused ? 0 : speed);
    const double direction = scaled < 0 ? -1 : 1;
    EventQueue &events = m_mixer.events();
    events.beginStep(scene());
    m_sceneOfEvents.reset();
    if (!paused)
        m_machines.choose(scene(), events);
    std::size_t choices = 0;
    for (double left = std::abs(scaled); left > 0 && !events.hasOverflowed;) {
        const double part = timeToNextChoice(direction, left);
        m_machines.advance(scene(), part, coversMachines(), events);
        advancePlays(direction, part);
        advanceChasers(direction, part);
        choices += m_machines.choose(scene(), events);
        // What is left within an instant is rounding, and must not start the next play moving.
        left = left - part > instant ? left - part : 0;
        events.hasOverflowed |=
            left > 0 && (events.events().size() >= Player::maxEventsPerStep || choices >= Player::maxChoicesPerStep);
    }
    events.endStep();
    return events.events();
}

const Pose &Director::pose()
{
    PoseData &data = Access::data(m_pose);
    const SceneData &compiled = scene();
    const Mix mix(compiled, m_machines, m_mixer.plays());
    data.update(compiled,
                [&]<class Block>(const Block &block, std::span<PropertyValues> values, std::span<PropertyValues> room) {
                    const PropertySet driven = mix.mixInto(block, values, room);
                    for (const auto &[node, chaser] : m_chasers) {
                        // The block is that node's copies, or else has one value for each node.
                        const std::size_t i = node - block.nodeOf(0);
                        if (i < std::min(values.size(), Block::mostNodes))
                            chaser.apply(Block::mostNodes == 1 ? values : values.subspan(i, 1));
                    }
                    return PoseData::Animated{driven};
                });
    if (m_machines.isMirrored(compiled))
        data.mirror();
    return m_pose;
}

} // namespace fliptween::detail
