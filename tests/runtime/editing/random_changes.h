#pragma once

#include "runtime/json/project_json.h"
#include "runtime/model/project.h"
#include "tests/runtime/scenes.h"
#include "tests/support/dice.h"

#include <utility>

// Changes to every member of the model that compiling reads. They may leave the project invalid.

namespace fliptween::test::random_changes {

/// A tail of two swings, a tassel on a limb that reaches, a flag that rides a point, and a sword that moves no swing.
inline Project smallRig()
{
    const auto animation = [](const std::string &members) {
        return "{" + members + R"(, 'tracks': [
            {'node': 'body', 'property': 'x', 'curve': {'keys': [{'time': 0, 'value': 0}, {'time': 0.2, 'value': 3}]}},
            {'node': 'goal', 'property': 'y', 'curve': 'rise', 'add': true},
            {'node': 'head', 'property': 'frame', 'clip': 'nod'},
            {'node': 'sword', 'property': 'rotation', 'curve': {'keys': [{'time': 0, 'value': 0}, {'time': 0.1, 'value': 9}]}},
            {'node': 'sword', 'property': 'x', 'curve': {'formula': 'width * t'}}]})";
    };
    const std::string spring = "'spring': {'duration': 0.8, 'bounce': 0.2}";
    return readProject(projectText(R"(
        'sheets': [{'name': 's', 'image': 's.png', 'frames': [
            {'name': 'A', 'rect': [0, 0, 8, 8], 'points': {'top': [4, 0]}},
            {'name': 'B', 'rect': [8, 0, 8, 8], 'points': {'top': [5, 1]}}]}],
        'clips': [{'name': 'nod', 'frames': [{'frame': 'A', 'duration': 0.1}, {'frame': 'B', 'duration': 0.1}]}],
        'curves': [{'name': 'rise', 'keys': [{'time': 0, 'value': 0}, {'time': 0.2, 'value': -2}]}],
        'nodes': [
            {'name': 'body'}, {'name': 'goal', 'x': 20, 'y': 20}, {'name': 'sword', 'parent': 'body'},
            {'name': 'tail', 'parent': 'body', 'swing': {'tip': [0, 30], )"
                                       + spring + R"(}},
            {'name': 'tuft', 'parent': 'tail', 'y': 30, 'swing': {'tip': [0, 30], )"
                                       + spring + R"(}},
            {'name': 'arm', 'parent': 'body'},
            {'name': 'hand', 'parent': 'arm', 'y': 20, 'reach': {'target': 'goal', 'tip': [0, 20]}},
            {'name': 'tassel', 'parent': 'arm', 'y': 10, 'swing': {'tip': [30, 0], )"
                                       + spring + R"(}},
            {'name': 'head', 'parent': 'body', 'frame': 'A'},
            {'name': 'flag', 'parent': 'head', 'ride': 'top', 'swing': {'tip': [0, -30], )"
                                       + spring + "}}], 'animations': ["
                                       + animation("'name': 'walk', 'duration': 0.2, 'loop': 'loop'") + ", "
                                       + animation("'name': 'hit'") + "]",
                                   2));
}

/// The project to change, and what chooses how. Each choice throws Error if there is nothing to choose.
struct Change {
    Project &project;
    Dice &dice;

    template<class Part>
    Part &any(std::vector<Part> &list) const
    {
        return list[dice.below(list.size())];
    }

    template<class Part>
    void remove(std::vector<Part> &list) const
    {
        list.erase(list.begin() + static_cast<std::ptrdiff_t>(dice.below(list.size())));
    }

    template<class Part>
    void swapTwo(std::vector<Part> &list) const
    {
        Part &first = any(list);
        std::swap(first, any(list));
    }

    /// From 0.1 to 0.9.
    double amount() const { return dice.roll(1, 9) / 10.0; }
    std::string newName() const { return "part " + std::to_string(++project.lastId); }
    Node &node() const { return any(project.nodes); }
    Animation &animation() const { return any(project.animations); }
    Track &track() const { return any(animation().tracks); }
    Frame &frame() const { return any(project.sheets.front().frames.edit()); }
    ClipFrame &clipFrame() const { return any(any(project.clips).frames.edit()); }

    /// A node that has this member set.
    template<class Member>
    Member &memberOfNode(std::optional<Member> Node::*member) const
    {
        std::vector<Member *> found;
        for (Node &one : project.nodes) {
            if (std::optional<Member> &own = one.*member)
                found.push_back(&*own);
        }
        return *any(found);
    }

    void moveKey(Curve *curve) const
    {
        if (auto *keyed = curve ? std::get_if<KeyedCurve>(&curve->source) : nullptr) {
            Key &key = any(keyed->keys.edit());
            key.value = key.number() + amount();
        }
    }

    void addTrack(Property property, const TrackSource &source) const
    {
        const NodeId owner = node().id;
        animation().tracks.push_back({project.newId<Track>(), owner, property, source});
    }

    void setRest(Property property) const
    {
        PropertyValues &rest = node().rest;
        switch (kindOf(property)) {
        case ValueKind::Number: rest[property] = amount(); break;
        case ValueKind::Switch: rest.isOn(property) = !rest.isOn(property); break;
        case ValueKind::Color: rest.color(property).red = amount(); break;
        case ValueKind::Frame: rest.frame = frame().id; break;
        }
    }
};

using NamedChange = std::pair<const char *, void (*)(const Change &)>;

inline std::vector<NamedChange> trackChanges()
{
    return {
        {"key", [](const Change &c) { c.moveKey(c.project.curveOf(c.track())); }},
        {"shared curve", [](const Change &c) { c.moveKey(&c.any(c.project.curves).curve); }},
        {"kind of shared curve",
         [](const Change &c) { c.any(c.project.curves).curve = {KeyedCurve{std::vector{Key{{}, 0, true}}}}; }},
        {"remove shared curve", [](const Change &c) { c.remove(c.project.curves); }},
        {"add shared curve",
         [](const Change &c) {
             c.project.curves.insert(c.project.curves.begin(), {c.project.newId<SharedCurve>(), c.newName(), {Wave{}}});
         }},
        {"gain", [](const Change &c) { c.track().gain = c.amount(); }},
        {"speed", [](const Change &c) { c.track().speed = 1 + c.amount(); }},
        {"adding", [](const Change &c) { c.track().add = c.dice.roll(0, 1) == 1; }},
        {"follow", [](const Change &c) { c.track().follow = Follow{{TimedSpring{c.amount()}}}; }},
        {"vary", [](const Change &c) { c.track().vary = Vary{.speed = Interval{1, 1 + c.amount()}}; }},
        {"track's node", [](const Change &c) { c.track().node = c.node().id; }},
        {"add track", [](const Change &c) { c.addTrack(c.dice.from(allProperties), Curve{Formula{"1 + t"}}); }},
        {"add clip track", [](const Change &c) { c.addTrack(Property::Frame, c.any(c.project.clips).id); }},
        {"remove track", [](const Change &c) { c.remove(c.animation().tracks); }},
        {"swap tracks", [](const Change &c) { c.swapTwo(c.animation().tracks); }},
    };
}

inline std::vector<NamedChange> nodeChanges()
{
    return {
        {"rest value", [](const Change &c) { c.setRest(c.dice.from(allProperties)); }},
        {"rest place", [](const Change &c) { c.setRest(c.dice.from(std::array{Property::X, Property::Y})); }},
        {"rest frame", [](const Change &c) { c.setRest(Property::Frame); }},
        {"node's name", [](const Change &c) { c.node().name = c.newName(); }},
        {"parent", [](const Change &c) { c.node().parent = c.node().id; }},
        {"ride", [](const Change &c) { c.node().ride = "top"; }},
        {"path", [](const Change &c) { c.node().path = "M 3 1 L 9 " + std::to_string(c.dice.roll(1, 9)); }},
        {"copies", [](const Change &c) { c.node().copies = Copies{c.dice.roll(1, 2), {2, 0}, {}, c.amount() / 10}; }},
        {"add swing", [](const Change &c) { c.node().swing = Swing{{20, 20}, {TimedSpring{0.8}}}; }},
        {"remove swing", [](const Change &c) { c.node().swing.reset(); }},
        {"swing's tip", [](const Change &c) { c.memberOfNode(&Node::swing).tip.x += 5; }},
        {"add reach", [](const Change &c) { c.node().reach = Reach{c.node().id, {9, 0}, c.dice.roll(1, 2)}; }},
        {"target", [](const Change &c) { c.memberOfNode(&Node::reach).target = c.node().id; }},
        {"bend", [](const Change &c) { c.memberOfNode(&Node::reach).bend = Bend::CounterClockwise; }},
        {"add node",
         [](const Change &c) {
             c.project.nodes.insert(c.project.nodes.begin(), {c.project.newId<Node>(), c.newName(), c.node().id});
         }},
        {"remove node", [](const Change &c) { c.remove(c.project.nodes); }},
        {"swap nodes", [](const Change &c) { c.swapTwo(c.project.nodes); }},
    };
}

inline std::vector<NamedChange> otherChanges()
{
    return {
        {"duration", [](const Change &c) { c.animation().duration = c.amount() / 3; }},
        {"no duration", [](const Change &c) { c.animation().duration.reset(); }},
        {"loop", [](const Change &c) { c.animation().loop = static_cast<LoopMode>(c.dice.roll(0, 2)); }},
        {"next", [](const Change &c) { c.animation().next = c.animation().id; }},
        {"fade", [](const Change &c) { c.project.fade = c.amount(); }},
        {"event",
         [](const Change &c) { c.animation().events.edit().push_back({c.project.newId<Marker>(), 0.05, "step"}); }},
        {"add animation",
         [](const Change &c) {
             c.project.animations.insert(c.project.animations.begin(), {c.project.newId<Animation>(), c.newName()});
         }},
        {"remove animation", [](const Change &c) { c.remove(c.project.animations); }},
        {"swap animations", [](const Change &c) { c.swapTwo(c.project.animations); }},
        {"clip's timing", [](const Change &c) { c.clipFrame().duration = c.amount() / 5; }},
        {"clip's event", [](const Change &c) { c.clipFrame().events.emplace_back("nod"); }},
        {"remove clip", [](const Change &c) { c.remove(c.project.clips); }},
        {"point", [](const Change &c) { c.frame().points.front().position.x += c.amount(); }},
        {"remove frame", [](const Change &c) { c.remove(c.project.sheets.front().frames.edit()); }},
        {"stage", [](const Change &c) { ++c.project.stage.width; }},
    };
}

inline std::vector<NamedChange> allChanges()
{
    std::vector<NamedChange> all;
    for (const std::vector<NamedChange> &group : {trackChanges(), nodeChanges(), otherChanges()})
        all.insert(all.end(), group.begin(), group.end());
    return all;
}

} // namespace fliptween::test::random_changes
