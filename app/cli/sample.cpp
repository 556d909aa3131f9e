#include "app/cli/sample.h"

#include "runtime/json/object_writer.h"

#include <algorithm>
#include <fliptween/error.h>
#include <fliptween/player.h>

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
    const PlayId first = name ? player.play(*name) : PlayId::None;
    printRows(out, steps, [&](double step) {
        std::vector<std::string_view> names;
        for (const Event &event : player.advance(step)) {
            if (event.kind == EventKind::Named)
                names.push_back(event.name);
        }
        if (player.missedEvents())
            throw Error("a step of " + numberText(step) + " s fires more than "
                        + std::to_string(Player::maxEventsPerStep) + " events");
        const PlayId now = player.current();
        ObjectWriter row;
        row.add("time", player.time(now)).raw("animation", name ? jsonString(player.animation(now)) : "null");
        row.add("events", names).add("finished", now != first || player.isFinished(first));
        return row.raw("nodes", nodesJson(player.pose())).finish();
    });
}

} // namespace fliptween
