#include "runtime/compiled/compiler/compile_machines.h"

#include "runtime/json/machines_json.h"

namespace fliptween {
namespace {

class MachineCompiler {
public:
    MachineCompiler(const Machine &machine, const PartIndexes &indexes, const detail::SceneData &scene)
        : m_machine(machine), m_indexes(indexes), m_scene(scene)
    {}

    CompiledMachine run(double projectFade)
    {
        if (const auto &facing = m_machine.facing) {
            m_out.facing = {*formula(facing->x), formula(facing->y)};
            m_out.artDirection = facing->art == MachineFacing::Art::Left ? -1 : 1;
        }
        m_out.adds = m_machine.add;
        m_out.fade = projectFade;
        for (const State &state : m_machine.states) {
            m_out.states.push_back(compile(state));
            m_out.stateNames.push_back(state.name);
        }
        return std::move(m_out);
    }

private:
    std::optional<Expression> formula(std::string_view text) const
    {
        const Vec2 stage = PixelPair{m_scene.stage.width, m_scene.stage.height}.toVec2();
        return text.empty() ? std::nullopt : std::optional(Expression(text, stage, m_scene.inputs));
    }

    std::size_t await(std::string_view event)
    {
        if (!event.empty() && m_out.awaitedIndex(event) == noIndex)
            m_out.awaited.emplace_back(event);
        return m_out.awaitedIndex(event);
    }

    CompiledMotion compile(const StateMotion &motion) const
    {
        CompiledMotion out;
        if (const auto *blend = std::get_if<Blend>(&motion)) {
            out.by = formula(blend->by);
            for (const auto &[value, animation] : blend->at)
                out.stops.push_back({value, m_indexes[animation]});
        } else if (const AnimationId animation = std::get<AnimationId>(motion)) {
            out.stops.push_back({0, m_indexes[animation]});
        }
        return out;
    }

    CompiledState compile(const State &state)
    {
        CompiledState out;
        out.when = formula(state.when);
        out.stay = formula(&state == &m_machine.states.back() ? "true" : state.stayInEffect());
        out.speed = formula(state.speed);
        out.on = m_indexes[state.on];
        if (state.from.empty())
            out.from.set();
        for (const StateId id : state.from)
            out.from.set(m_indexes[id]);
        out.after = await(state.after);
        out.holdsToEnd = state.holdInEffect() == holdToEnd;
        out.holdsUntil = out.holdsToEnd ? noIndex : await(state.holdInEffect());
        out.fade = state.fade;
        if (!state.sync.empty())
            out.sync = m_indexes[std::ranges::find(m_machine.states, state.sync, &State::sync)->id];
        forEachMotion(state, [&](const StateMotion &motion) { out.motions.push_back(compile(motion)); });
        return out;
    }

    const Machine &m_machine;
    const PartIndexes &m_indexes;
    const detail::SceneData &m_scene;
    CompiledMachine m_out;
};

} // namespace

void compileMachines(const Project &project, const PartIndexes &indexes, detail::SceneData &scene)
{
    scene.inputs = infosOf(project.inputs);
    scene.inputNames.assign(project.inputs);
    scene.machineNames.assign(project.machines);
    for (const Machine &machine : project.machines)
        scene.machines.push_back(MachineCompiler(machine, indexes, scene).run(project.fade));
    const auto facing =
        std::ranges::find_if(project.machines, [](const Machine &machine) { return machine.facing.has_value(); });
    scene.mirroringMachine = facing == project.machines.end() ? 0 : indexes[facing->id];

    ObjectWriter logic;
    writeMachines(logic.add("stage", PixelPair{project.stage.width, project.stage.height}), project);
    // FNV-1a, as std::hash differs between the systems that may share a saved game.
    scene.logicDigest = 2166136261U;
    for (const char byte : logic.finish())
        scene.logicDigest = (scene.logicDigest ^ static_cast<unsigned char>(byte)) * 16777619U;
}

} // namespace fliptween
