// Plays one scripted case in the runtime, and prints what every other player must give too.
// tests/consumers/harness/cases.js writes the script, and describes it and the output.
//
//     play_case SCRIPT.json

#include "runtime/json/object_writer.h"

#include <fliptween/draw_list.h>
#include <fliptween/error.h>
#include <fliptween/player.h>

#include <fstream>
#include <functional>
#include <iostream>
#include <map>
#include <sstream>

using namespace fliptween;

namespace {

std::string listOf(const std::vector<std::string> &items)
{
    std::string json = "[";
    for (const std::string &item : items)
        json.append(json.size() > 1 ? ", " : "").append(item);
    return json + ']';
}

/// As baking names it.
std::string nameOfCopy(std::string_view node, std::size_t copy)
{
    return copy == 0 ? std::string(node) : std::string(node) + '#' + std::to_string(copy);
}

std::string eventsJson(std::span<const Event> events, std::span<const StateEvent> changes)
{
    constexpr std::array<std::string_view, 4> kinds{"named", "finished", "interrupted", "arrived"};
    std::vector<std::string> all;
    auto change = changes.begin();
    for (std::size_t i = 0; i <= events.size(); ++i) {
        for (; change != changes.end() && change->eventsBefore == i; ++change) {
            const std::string_view kind = change->kind == StateEventKind::Entered ? "entered" : "left";
            all.push_back(
                ObjectWriter().add("kind", kind).add("machine", change->machine).add("name", change->state).finish());
        }
        if (i == events.size())
            break;
        ObjectWriter out;
        out.add("kind", kinds.at(static_cast<std::size_t>(events[i].kind))).add("name", events[i].name);
        all.push_back(out.add("node", events[i].node).add("animation", events[i].animation).finish());
    }
    return listOf(all);
}

std::string stepJson(Player &player, double seconds)
{
    const std::span<const Event> events = player.advance(seconds);
    ObjectWriter row;
    row.raw("events", eventsJson(events, player.stateEvents()));
    ObjectWriter states;
    for (const std::string &machine : player.scene().machines())
        states.add(machine, player.state(machine));
    row.raw("states", states.finish()).add("mirrored", player.isMirrored());

    const Pose &pose = player.pose();
    ObjectWriter nodes;
    for (const std::string &name : player.scene().nodes()) {
        for (std::size_t copy = 0; copy < player.scene().copyCount(name); ++copy) {
            const Matrix &m = pose.node(name, copy).world;
            nodes.raw(nameOfCopy(name, copy), ObjectWriter()
                                                  .add("world", std::vector{m.a, m.b, m.c, m.d, m.e, m.f})
                                                  .add("frame", pose.node(name, copy).frame)
                                                  .finish());
        }
    }
    DrawList list;
    list.build(pose);
    std::vector<std::string> drawn, boxes, points;
    for (std::size_t i = 0; i < list.items().size(); ++i) {
        const DrawItem &item = list.items()[i];
        ObjectWriter out;
        out.add("node", nameOfCopy(item.node, item.copy)).add("alpha", item.opacity);
        drawn.push_back(out.add("tint", std::vector{item.tint.red, item.tint.green, item.tint.blue})
                            .add("flash", list.effectOf(i).flash)
                            .finish());
    }
    for (const PlacedBox &box : list.boxes())
        boxes.push_back(ObjectWriter()
                            .add("node", nameOfCopy(box.node, box.copy))
                            .add("name", box.name)
                            .add("corners", std::vector(box.corners.begin(), box.corners.end()))
                            .finish());
    for (const PlacedPoint &point : list.points())
        points.push_back(ObjectWriter()
                             .add("node", nameOfCopy(point.node, point.copy))
                             .add("name", point.name)
                             .add("position", point.position)
                             .finish());
    return row.raw("nodes", nodes.finish())
        .raw("drawn", listOf(drawn))
        .raw("boxes", listOf(boxes))
        .raw("points", listOf(points))
        .finish();
}

void perform(const JsonValue &call, Player &player, std::map<std::string, PlayId> &plays)
{
    const auto word = [&](std::string_view key) { return call.find(key) ? call.find(key)->text : std::string(); };
    const auto number = [&](std::string_view key) {
        return call.find(key) ? std::optional(call.find(key)->number) : std::nullopt;
    };
    const PlayOptions options{number("fade"), number("weight").value_or(1), number("speed").value_or(1),
                              number("start")};
    const std::map<std::string, std::function<void()>> calls{
        {"play", [&] { plays[word("as")] = player.play(word("animation"), options); }},
        {"blend", [&] { plays[word("as")] = player.blend(word("animation"), options); }},
        {"layer", [&] { plays[word("as")] = player.layer(word("animation"), options); }},
        {"stop", [&] { player.stop(plays.at(word("play")), options.fade.value_or(0)); }},
        {"weight", [&] { player.setWeight(plays.at(word("play")), options.weight, options.fade.value_or(0)); }},
        {"speed", [&] { player.setSpeed(options.speed); }},
        {"input", [&] { player.setInput(word("name"), number("value").value()); }},
        {"fire", [&] { player.fire(word("name")); }},
        {"skin", [&] { player.setSkin(word("name"), number("on") != 0.0); }},
        {"moveTo", [&] { player.moveTo(word("node"), {number("x").value(), number("y").value()}); }},
        {"stopMachines", [&] { player.stopMachines(); }},
        {"startMachines", [&] { player.startMachines(); }},
        {"reload", [&] { player.setScene(Scene::load(word("file"))); }}};
    calls.at(word("do"))();
}

} // namespace

int main(int argc, char **argv)
try {
    if (argc != 2)
        throw Error("usage: play_case SCRIPT.json");
    std::ostringstream text;
    text << std::ifstream(argv[1]).rdbuf();
    const JsonValue script = JsonValue::parse(text.str());
    Player player((Scene()));
    std::map<std::string, PlayId> plays;
    std::vector<std::string> rows;
    for (const JsonValue &call : script.items) {
        if (const JsonValue *seconds = call.find("seconds"))
            rows.push_back(stepJson(player, seconds->number));
        else
            perform(call, player, plays);
    }
    std::cout << listOf(rows) << '\n';
    return 0;
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
