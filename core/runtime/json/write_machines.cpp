#include "runtime/json/machines_json.h"

namespace fliptween {
namespace {

std::string inputJson(ObjectWriter out, const Input &input)
{
    out.add("name", input.name);
    if (input.kind == InputKind::Switch)
        out.add("value", input.value != 0);
    else
        out.add(input.kind == InputKind::Trigger ? "trigger" : "value", input.value);
    return out.add("fedBy", input.fedBy).finish(input.extras);
}

std::string playJson(const Project &project, const StateMotion &motion)
{
    const auto nameJson = [&](AnimationId id) {
        return id ? jsonString(findById(project.animations, id)->name) : "null";
    };
    const auto *blend = std::get_if<Blend>(&motion);
    if (!blend)
        return nameJson(std::get<AnimationId>(motion));
    std::string stops;
    for (const auto &[value, animation] : blend->at)
        stops.append(stops.empty() ? "[[" : ", [").append(numberText(value)).append(", ").append(nameJson(animation)) +=
            ']';
    return ObjectWriter().add("by", blend->by).raw("at", stops + ']').finish(blend->extras);
}

std::string playJson(const Project &project, const Compass &compass)
{
    ObjectWriter out;
    for (std::size_t point = 0; point < compassPoints.size(); ++point) {
        if (compass.has(point))
            out.raw(compassPoints[point], playJson(project, compass.points[point]));
    }
    return out.finish(compass.extras);
}

std::string stateJson(ObjectWriter out, const Project &project, const Machine &machine, const State &state)
{
    out.add("name", state.name).addUnless("when", state.when);
    if (state.on)
        out.add("on", findById(project.inputs, state.on)->name);
    std::vector<std::string> from;
    from.reserve(state.from.size());
    for (const StateId id : state.from)
        from.push_back(findById(machine.states, id)->name);
    out.addUnless("from", from).addUnless("after", state.after).addUnless("stay", state.stay);
    if (state.hold)
        out.raw("hold", state.hold->empty() ? "null" : jsonString(*state.hold));
    const std::string play = std::visit([&](const auto &played) { return playJson(project, played); }, state.play);
    if (play != jsonString(state.name))
        out.raw("play", play);
    out.addUnless("speed", state.speed).add("fade", state.fade).addUnless("sync", state.sync);
    return out.finish(state.extras);
}

} // namespace

void writeMachines(ObjectWriter &out, const Project &project)
{
    out.lines("inputs", project.inputs, inputJson);
    out.lines("machines", project.machines, [&](ObjectWriter item, const Machine &machine) {
        item.add("name", machine.name).addUnless("add", machine.add);
        if (const auto &facing = machine.facing) {
            ObjectWriter inner;
            inner.add("x", facing->x).addUnless("y", facing->y).addUnless("art", facing->art);
            item.raw("facing", inner.finish(facing->extras));
        }
        item.lines("states", machine.states, [&](ObjectWriter row, const State &state) {
            return stateJson(std::move(row), project, machine, state);
        });
        return item.finish(machine.extras);
    });
    if (const auto &playground = project.playground) {
        ObjectWriter inner;
        inner.add("body", playground->body).add("speed", playground->speed);
        out.raw("playground", inner.addUnless("jump", playground->jump, Playground().jump).finish(playground->extras));
    }
}

} // namespace fliptween
