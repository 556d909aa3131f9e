#include "app/cli/sample.h"

#include "runtime/editing/machine_report.h"
#include "runtime/json/object_writer.h"

#include <algorithm>
#include <fliptween/error.h>
#include <fliptween/player.h>
#include <utility>

namespace fliptween {
namespace {

ObjectWriter nodeMembers(const Pose &pose, const std::string &name, std::size_t copy)
{
    const NodePose &node = pose.node(name, copy);
    const NodeDetails &details = pose.details(name, copy);
    const Matrix &m = node.world;
    ObjectWriter out;
    out.add("x", node.x)
        .add("y", node.y)
        .add("rotation", node.rotation)
        .add("scaleX", node.scaleX)
        .add("scaleY", node.scaleY);
    out.add("opacity", node.opacity).add("visible", node.visible).add("tint", node.tint);
    out.raw("frame", node.frame.empty() ? "null" : jsonString(node.frame));
    out.add("world", std::vector{m.a, m.b, m.c, m.d, m.e, m.f});
    out.add("skew", details.skew).add("order", details.order).add("reachWeight", details.reachWeight);
    return out.add("flash", details.flash).add("flashColor", details.flashColor);
}

std::string nodesJson(const Pose &pose)
{
    ObjectWriter nodes;
    std::vector<std::string> names(pose.scene().nodes().begin(), pose.scene().nodes().end());
    std::ranges::stable_sort(names, {}, [&](const std::string &name) { return pose.details(name).drawOrder; });
    for (const std::string &name : names) {
        ObjectWriter node = nodeMembers(pose, name, 0);
        if (const std::size_t count = pose.scene().copyCount(name); count > 1) {
            std::string copies;
            for (std::size_t copy = 0; copy < count; ++copy)
                copies.append(copy == 0 ? "[" : ", ").append(nodeMembers(pose, name, copy).finish());
            node.raw("copies", copies + ']');
        }
        nodes.raw(name, node.finish());
    }
    return nodes.finish();
}

std::optional<std::string> chosen(const Scene &scene, const std::optional<std::string> &animation)
{
    return animation || scene.animations().empty() ? animation : scene.animations().front();
}

template<class Row>
void printRows(std::ostream &out, const std::vector<double> &values, Row row)
{
    std::string text = "[";
    for (const double value : values)
        text.append(text.size() > 1 ? ",\n" : "\n").append(row(value));
    out << text << "\n]\n";
}

/// Advances, and adds the names of the events to `names`.
void takeStep(Player &player, double seconds, std::vector<std::string_view> &names)
{
    for (const Event &event : player.advance(seconds)) {
        if (event.kind == EventKind::Named)
            names.push_back(event.name);
    }
    if (!player.missedEvents())
        return;
    const std::string choices =
        ", or has the machines choose more than " + std::to_string(Player::maxChoicesPerStep) + " times";
    throw Error("a step of " + numberText(seconds) + " s fires more than " + std::to_string(Player::maxEventsPerStep)
                + " events" + (player.scene().machines().empty() ? "" : choices));
}

void setTimedInput(Player &player, const TimedInput &input)
{
    if (input.value)
        player.setInput(input.name, *input.value);
    else
        player.fire(input.name);
}

void printMachineSteps(std::ostream &out, Player &player, std::vector<TimedInput> inputs,
                       const std::vector<double> &steps)
{
    const Scene &scene = player.scene();
    std::ranges::stable_sort(inputs, {}, &TimedInput::time);
    auto next = inputs.begin();
    double now = 0;
    printRows(out, steps, [&](double step) {
        std::vector<std::string_view> names;
        const double end = now + step;
        for (; step >= 0 && next != inputs.end() && next->time <= end + instant; ++next) {
            if (const double until = std::min(next->time, end); until > now + instant)
                takeStep(player, until - std::exchange(now, until), names);
            setTimedInput(player, *next);
        }
        takeStep(player, step < 0 ? step : end - now, names);
        now = end;

        const MachineReport first = machineReports(player).front();
        const MachineReport::Playing *lead = first.lead();
        ObjectWriter states;
        for (const std::string &machine : scene.machines())
            states.add(machine, player.state(machine));
        ObjectWriter row;
        row.add("time", lead ? lead->time : 0)
            .raw("animation", lead ? jsonString(scene.animations()[lead->animation]) : "null");
        row.add("events", names).add("finished", false).raw("states", states.finish());
        return row.raw("nodes", nodesJson(player.pose())).finish();
    });
}

} // namespace

void printSamples(std::ostream &out, const Scene &scene, const SampleChoice &choice, const std::vector<double> &times)
{
    const auto name = chosen(scene, choice.animation);
    Pose pose(scene);
    for (const std::string &skin : choice.skins)
        pose.setSkin(skin);
    printRows(out, times, [&](double time) {
        if (name)
            pose.sample(*name, time);
        return ObjectWriter().add("time", time).raw("nodes", nodesJson(pose)).finish();
    });
}

void printSteps(std::ostream &out, const Scene &scene, const SampleChoice &choice, const std::vector<double> &steps)
{
    const auto name = chosen(scene, choice.animation);
    Player player(scene);
    for (const std::string &skin : choice.skins)
        player.setSkin(skin);
    // Even an input that the steps never reach must be one of the scene's.
    for (Player trial(scene); const TimedInput &input : choice.inputs)
        setTimedInput(trial, input);
    if (!choice.animation && !scene.machines().empty()) {
        printMachineSteps(out, player, choice.inputs, steps);
        return;
    }
    player.stopMachines();
    const PlayId first = name ? player.play(*name) : PlayId::None;
    printRows(out, steps, [&](double step) {
        std::vector<std::string_view> names;
        takeStep(player, step, names);
        const PlayId now = player.current();
        ObjectWriter row;
        row.add("time", player.time(now)).raw("animation", name ? jsonString(player.animation(now)) : "null");
        row.add("events", names).add("finished", now != first || player.isFinished(first));
        return row.raw("nodes", nodesJson(player.pose())).finish();
    });
}

} // namespace fliptween
