#include "authoring/playground/rehearsal.h"

#include <numeric>
#include <utility>

namespace fliptween {

Rehearsal::Rehearsal(CompiledProject scene)
    : m_scene(std::move(scene)), m_oldest{Player(m_scene.scene()), {}}, m_now(m_oldest)
{}

void Rehearsal::setScene(CompiledProject scene)
{
    const CompiledProject was = std::exchange(m_scene, std::move(scene));
    const Player before = m_oldest.player;
    m_oldest.player.setScene(m_scene.scene());
    // A player keeps its inputs by name, and the editor knows better. One whose start was changed takes that.
    for (const Input &input : m_scene.project().inputs) {
        if (const Input *old = findById(was.project().inputs, input.id); old && input.kind != InputKind::Trigger)
            m_oldest.player.setInput(input.name, old->kind == input.kind && old->value == input.value
                                                     ? before.input(old->name)
                                                     : input.value);
    }
    // To the end first, so that every frame knows its new state.
    const std::size_t position = m_position;
    const std::vector<Action> actions = m_nextActions;
    seek(m_frames.size());
    if (position < m_frames.size())
        seek(position);
    for (const Action &action : actions)
        act(action);
}

void Rehearsal::wear(const std::vector<std::string> &skins)
{
    for (Player *player : {&m_oldest.player, &m_now.player}) {
        player->clearSkins();
        for (const std::string &skin : skins)
            player->setSkin(skin);
    }
}

void Rehearsal::act(Action action)
{
    m_frames.resize(m_position);
    action(m_now.player, m_scene.project());
    m_nextActions.push_back(std::move(action));
}

std::span<const Event> Rehearsal::record(double seconds, HeldKeys keys)
{
    m_frames.resize(m_position);
    m_frames.push_back({seconds, keys, std::exchange(m_nextActions, {})});
    const std::span<const Event> events = play(m_now, m_frames.back(), true);
    double length = std::accumulate(m_frames.begin(), m_frames.end(), 0.0,
                                    [](double sum, const Frame &frame) { return sum + frame.seconds; });
    for (; length > keptSeconds + instant; m_frames.pop_front()) {
        play(m_oldest, m_frames.front());
        length -= m_frames.front().seconds;
    }
    m_position = m_frames.size();
    return events;
}

std::span<const Event> Rehearsal::replay()
{
    return play(m_now, m_frames[m_position++]);
}

void Rehearsal::seek(std::size_t position)
{
    m_nextActions.clear();
    m_now = m_oldest;
    for (m_position = 0; m_position < std::min(position, m_frames.size());)
        replay();
}

/// As in most games, an attack or a hurt stops a character on the ground, and so does death.
bool Rehearsal::isRooted(const Player &player) const
{
    const Project &project = m_scene.project();
    const Input *dead = findByName(project.inputs, "dead");
    if (dead && dead->kind == InputKind::Switch && player.input(dead->name) != 0)
        return true;
    if (project.machines.empty())
        return false;
    const Machine &machine = project.machines.front();
    const Input *trigger = findById(project.inputs, findByName(machine.states, player.state(machine.name))->on);
    return trigger && (trigger->name == "attack" || trigger->name == "hit");
}

std::span<const Event> Rehearsal::play(Moment &moment, Frame &frame, bool haveBeenDone) const
{
    const Project &project = m_scene.project();
    for (const Action &action : haveBeenDone ? std::span<const Action>() : frame.actions)
        action(moment.player, project);
    const Playground settings = playgroundOf(project);
    const Vec2 reach{project.stage.width / 4.0, project.stage.height / 5.0};
    const bool jumps = moment.body.step(settings, frame.keys, isRooted(moment.player), frame.seconds, reach);
    moment.body.feed(moment.player, project, jumps);
    const std::span<const Event> events = moment.player.advance(frame.seconds);

    frame.outcomes.clear();
    for (const Machine &machine : project.machines) {
        const State *state = findByName(machine.states, moment.player.state(machine.name));
        frame.outcomes.push_back(
            {static_cast<std::size_t>(state - machine.states.data()),
             std::ranges::count(moment.player.stateEvents(), machine.name, &StateEvent::machine) > 0});
    }
    return events;
}

} // namespace fliptween
