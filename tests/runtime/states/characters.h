#pragma once

#include "tests/runtime/scenes.h"

namespace fliptween::test {

/// An animation in which the x of the node "n" is `base` plus the time. `more` are further members, each with its
/// comma.
inline std::string clockAnimation(const std::string &name, int base, double duration, const std::string &more = "")
{
    return QString("{'name': '%1', 'duration': %2, %3 'tracks': [{'node': 'n', 'property': 'x', 'curve': {'formula': "
                   "'%4 + t'}}]}")
        .arg(qText(name))
        .arg(duration)
        .arg(qText(more))
        .arg(base)
        .toStdString();
}

/// The members of a project with these machines, whose x tells which animation plays, and how far it is.
inline std::string fighterWith(const std::string &machines)
{
    return "'nodes': [{'name': 'n'}], 'animations': [" + clockAnimation("idle", 100, 1, "'loop': 'loop',") + ", "
           + clockAnimation("walk", 200, 1, "'loop': 'loop', 'events': [{'time': 0.5, 'name': 'walks'}],") + ", "
           + clockAnimation("run", 300, 0.5,
                            "'loop': 'loop', 'events': [{'time': 0, 'name': 'lifts'}, {'time': 0.25, 'name': 'runs'}],")
           + ", "
           + clockAnimation("slash", 400, 0.4,
                            "'events': [{'time': 0, 'name': 'swings'}, {'time': 0.25, 'name': 'combo'}],")
           + ", " + clockAnimation("stab", 500, 0.3) + ", "
           + clockAnimation("still", 700, 0, "'events': [{'time': 0, 'name': 'stands'}],") + ", "
           + clockAnimation("sway", 600, 0.2, "'loop': 'pingpong', 'events': [{'time': 0.1, 'name': 'sways'}],")
           + R"(], 'inputs': [{'name': 'v', 'value': 0}, {'name': 'w', 'value': 0}, {'name': 'on', 'value': false},
                {'name': 'attack', 'trigger': 0.15}, {'name': 'hit', 'trigger': 0}], 'machines': [)"
           + machines + "]";
}

/// One machine, "body", with these states. `more` are further members of it, each with its comma.
inline Scene fighter(const std::string &states, const std::string &more = "")
{
    return sceneOf(fighterWith("{'name': 'body', " + more + " 'states': [" + states + "]}"), 2);
}

/// Advances, and tells all that happened in order, as in "swings -slash +idle".
inline QString storyOf(Player &player, double seconds)
{
    const std::span<const Event> events = player.advance(seconds);
    QStringList words;
    std::size_t told = 0;
    for (const StateEvent &change : player.stateEvents()) {
        words << eventsText(events.subspan(told, change.eventsBefore - told));
        words << (change.kind == StateEventKind::Entered ? "+" : "-") + qText(change.state);
        told = change.eventsBefore;
    }
    return (words << eventsText(events.subspan(told))).join(' ').simplified();
}

inline double xOf(Player &player)
{
    return player.pose().node("n").x;
}

} // namespace fliptween::test
