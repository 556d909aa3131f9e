#pragma once

#include "tests/runtime/states/random_machines.h"

// Seeded characters that use every kind of node and track, and seeded calls on their players.

namespace fliptween::test {

struct RigFeatures {
    bool isRigged = false;
    bool hasEffects = false;
    bool hasCopies = false;
    bool hasMachines = false;
    int nodeCount = 7;
};

inline std::string sometimes(Dice &dice, std::size_t oneIn, const Words &members)
{
    return dice.below(oneIn) == 0 ? ", " + dice.from(members) : std::string();
}

inline std::string randomTrack(Dice &dice, const RigFeatures &features, const std::string &node)
{
    // NOLINTBEGIN(bugprone-suspicious-missing-comma): long entries take two lines.
    const Words curves{
        "{'keys': [{'time': 0, 'value': 0, 'out': [0.2, 1]}, {'time': 0.22, 'value': 1, 'in': [-0.22, 0]},"
        " {'time': 0.5, 'value': -0.5}]}",
        "{'after': 'offset', 'keys': [{'time': 0.05, 'value': 0.2}, {'time': 0.2, 'value': 0.4}]}",
        "{'keys': [{'time': 0, 'value': 1, 'ease': 'easeOutBack'}, {'time': 0.4, 'value': 0}]}",
        "{'wave': {'shape': 'sine', 'period': 0.7}}",
        "{'wave': {'shape': 'sine', 'ease': 'easeInQuad'}}",
        "{'noise': {'frequency': 3}}"};
    // NOLINTEND(bugprone-suspicious-missing-comma)
    Words numbers{"'x', 'gain': 9",
                  "'y', 'gain': -7",
                  "'rotation', 'gain': 200",
                  "'rotation', 'gain': 30",
                  "'scale', 'offset': 1",
                  "'stretch', 'offset': 2",
                  "'scaleY'",
                  "'opacity'",
                  "'progress'"};
    const std::string colors = "'curve': {'keys': [{'time': 0, 'value': '#f80'}, {'time': 0.3, 'value': '#08f'}]}";
    const std::string onAndOff = "'curve': {'keys': [{'time': 0, 'value': true}, {'time': 0.13, 'value': false}]}";
    Words others{"'frame', 'clip': 'c'",
                 "'frame', 'clip': 'long', 'speed': -1",
                 "'frame', 'curve': {'keys': [{'time': 0, 'value': 'C'}, {'time': 0.17, 'value': 'A'}]}",
                 "'tint', " + colors,
                 "'tint', 'palette': ['#f00', '#0f0'], 'gain': 5, 'curve': {'formula': 't'}",
                 "'flipX', " + onAndOff,
                 "'visible', " + onAndOff};
    if (features.isRigged)
        numbers.insert(numbers.end(), {"'skew', 'gain': 40", "'order', 'gain': 3", "'reachWeight'"});
    if (features.hasEffects) {
        numbers.emplace_back("'flash'");
        others.push_back("'flashColor', " + colors);
    }
    const std::string track = "{'node': '" + node + "', 'property': ";
    if (dice.below(3) == 0)
        return track + dice.from(others) + '}';
    std::string number = track + dice.from(numbers);
    number += ", 'curve': " + dice.from(curves);
    number += sometimes(dice, 3, {"'add': true"});
    number += sometimes(dice, 3, {"'speed': -0.7", "'delay': 0.1", "'alternate': true", "'follow': {'smooth': 9}"});
    return number + sometimes(dice, 6, {"'vary': {'speed': [0.5, 2]}"}) + '}';
}

/// The node's members but for its name. Parents come later in the list, so the order of drawing is not that of posing.
inline std::string randomNode(Dice &dice, const RigFeatures &features, int index)
{
    std::string node = "'x': " + std::to_string(dice.roll(-9, 9));
    node += sometimes(dice, 1,
                      {"'frame': 'A'", "'frame': 'B'", "'y': 3", "'shape': {'kind': 'ellipse', 'size': [3, 5]}",
                       "'shape': {'kind': 'rectangle', 'size': [4, 2], 'color': '#c84'}"});
    if (index + 1 < features.nodeCount && dice.below(4) > 0) {
        node += ", 'parent': 'n" + std::to_string(dice.roll(index + 1, features.nodeCount - 1)) + "'";
        node += sometimes(
            dice, 3, {"'ride': 'hand'", features.isRigged ? "'ride': 'hand', 'needsPoint': true" : "'flipY': true"});
    }
    // Under a long chain of parents that all shake, a tip would move in too much detail to swing.
    const bool isNearRoot = index + 8 > features.nodeCount;
    node += sometimes(dice, 3,
                      {"'path': 'M0 0 Q10 -20 20 0', 'orient': true", "'opacity': 0.5", "'tint': '#8f8'",
                       isNearRoot ? "'swing': {'tip': [0, 9], 'spring': {'duration': 0.5}}" : "'scaleX': 0.9"});
    if (features.hasEffects)
        node += sometimes(dice, 2, {"'tintChildren': true", "'blend': 'add'", "'flash': 0.3"});
    return node
           + (features.hasCopies ? sometimes(dice, 3, {"'copies': {'count': 2, 'step': [5, 1], 'phase': 1}"}) : "");
}

/// A project's members. It has the animations and inputs that `randomMachines` names. `moreNodes` start with a comma.
inline std::string randomRig(Dice &dice, const RigFeatures &features, const std::string &moreNodes = "")
{
    Words names;
    std::string nodes;
    for (int i = 0; i < features.nodeCount; ++i) {
        names.push_back('n' + std::to_string(i));
        nodes += (i > 0 ? ", {'name': '" : "{'name': '") + names.back() + "', " + randomNode(dice, features, i) + '}';
    }
    if (features.isRigged) {
        nodes += R"(, {'name': 'thigh', 'frame': 'A', 'x': 4}, {'name': 'eye', 'frame': 'B', 'parent': 'shin',
                       'reach': {'target': 'n1', 'tip': [3, 0], 'bones': 1}},
                      {'name': 'shin', 'parent': 'thigh', 'frame': 'C', 'y': 12, 'reach': {'target': 'n0', 'tip': [0, 9]}})";
        names.insert(names.end(), {"thigh", "shin", "eye"});
    }
    std::string longClip = "{'frame': 'C', 'duration': 0.01}";
    for (int i = 0; i < 40; ++i)
        longClip += ", {'frame': '" + dice.from(Words{"A", "B", "C"}) + "', 'duration': 0.013}";
    std::string animations;
    // NOLINTBEGIN(bugprone-suspicious-missing-comma): long entries take two lines.
    for (const char *head :
         {"'idle', 'duration': 1, 'loop': 'loop'",
          "'walk', 'duration': 0.8, 'loop': 'loop', 'events': [{'time': 0.5, 'name': 'walks'}]",
          "'run', 'duration': 0.5, 'loop': 'loop', 'events': [{'time': 0, 'name': 'lifts'}, {'time': 0.25, 'name': "
          "'runs'}]",
          "'slash', 'duration': 0.4, 'events': [{'time': 0, 'name': 'swings'}, {'time': 0.25, 'name': 'combo'}]",
          "'stab', 'duration': 0.3, 'next': 'idle'", "'still', 'duration': 0",
          "'sway', 'duration': 0.2, 'loop': 'pingpong', 'events': [{'time': 0.1, 'name': 'sways'}]"}) {
        animations += std::string(animations.empty() ? "" : ", ") + "{'name': " + head + ", 'tracks': [";
        for (int i = 0; i < 2 * features.nodeCount; ++i)
            animations += (i > 0 ? ", " : "") + randomTrack(dice, features, dice.from(names));
        animations += "]}";
    }
    // NOLINTEND(bugprone-suspicious-missing-comma)
    return std::string(R"('fade': 0.1, 'sheets': [{'name': 's', 'image': 's.png', 'frames': [
            {'name': 'A', 'rect': [0, 0, 8, 8], 'points': {'hand': )")
           + (features.isRigged ? "[7, 2, 30]" : "[7, 2]") + R"(}},
            {'name': 'B', 'rect': [8, 0, 6, 4], 'rotated': 'cw', 'size': [8, 8], 'offset': [1, 2], 'pivot': [4, 8]}]},
            {'name': 't', 'image': 't.png', 'frames': [{'name': 'C', 'rect': [16, 3, 8, 5], 'points': {'hand': [1, 1]}}]}],
        'clips': [{'name': 'long', 'frames': [)"
           + longClip + R"(]}, {'name': 'c', 'direction': 'pingpong', 'frames': [{'frame': 'A', 'duration': 0.1},
            {'frame': 'B', 'duration': 0.05}, {'frame': 'C', 'duration': 0.15}]}],
        'inputs': [{'name': 'v', 'value': 0}, {'name': 'w', 'value': 0}, {'name': 'on', 'value': false},
            {'name': 'attack', 'trigger': 0.15}, {'name': 'hit', 'trigger': 0}], 'nodes': [)"
           + nodes + moreNodes + "], 'animations': [" + animations + "]"
           + (features.isRigged ? ", 'skins': [{'name': 'one', 'frames': {'A': 'B'}}, {'name': 'two', 'frames': {'A': "
                                  "'C', 'B': 'A'}}]"
                                : "")
           + (features.hasMachines ? ", 'machines': [" + randomMachines(dice) + "]" : "");
}

/// Something that a game does to a player of the scene.
inline std::function<void(Player &)> randomCall(Dice &dice, const Scene &scene)
{
    const std::string animation = dice.from(scene.animations());
    const std::string node = dice.from(scene.nodes().first(1));
    const double share = dice.roll(0, 4) / 4.0;
    const double number = dice.roll(-2, 2);
    const bool hasMachines = !scene.machines().empty();
    const auto kind = dice.below(16);
    const std::string input = dice.from(Words{"v", "w", "on"});
    return [=](Player &player) {
        switch (kind) {
        case 0: player.blend(animation, {.fade = share / 4, .weight = share}); break;
        case 1: player.layer(animation, {.weight = share}); break;
        case 2: player.stop(player.current(), share / 4); break;
        case 3: player.seek(player.current(), share); break;
        case 4: player.setSpeed(player.current(), number); break;
        case 5: player.setSpeed(hasMachines ? std::abs(number) : number); break;
        case 6: player.isPaused() || number < 1 ? player.resume() : player.pause(); break;
        case 7: number > 0 ? player.moveTo(node, {10 * share, 5}) : player.restore(player.save()); break;
        case 8: player.scene().skins().empty() ? void() : player.setSkin(number < 0 ? "one" : "two", share > 0); break;
        case 9: number > 1 ? player.stopMachines() : player.fire(number > 0 ? "hit" : "attack"); break;
        case 10: player.play(animation); break;
        default: hasMachines ? player.setInput(input, number) : void(player.play(animation, {.start = share})); break;
        }
    };
}

} // namespace fliptween::test
