#include "authoring/edit/states/machines.h"

#include "authoring/edit/states/conditions.h"
#include "authoring/edit/states/usual_names.h"
#include "authoring/files/text.h"
#include "authoring/playground/body.h"

namespace fliptween::edit {
namespace {

/// A trigger waits long enough to forgive a press that comes a little early.
double usualValueOf(InputKind kind)
{
    return kind == InputKind::Trigger ? 0.15 : 0;
}

Machine &machineWith(Project &project, StateId id)
{
    Machine *machine = project.machineOf(id);
    if (!machine)
        throw Error("that is no longer in the project");
    return *machine;
}

void requirePlainLast(const Machine &machine)
{
    if (machine.states.back().hasConditions())
        fail(Text::tr("The last state plays when no other does, so it cannot be “%1”, which has a condition.")
                 .arg(qString(machine.states.back().name)));
}

bool readsInput(const std::string &formula, const std::string &input)
{
    return withInputRenamed(formula, input, "") != formula;
}

/// The number of that name, which is added if need be.
std::string numberNamed(Project &project, const std::string &name)
{
    const Input *known = findByName(project.inputs, name);
    return known && known->kind == InputKind::Number
               ? name
               : partOf(project.inputs, addInput(project, InputKind::Number, name)).name;
}

} // namespace

MachineId addMachine(Project &project)
{
    const bool isFirst = project.machines.empty();
    Machine machine{project.newId<Machine>(), freeNameIn(project.machines, isFirst ? "body" : "layer")};
    State &state = machine.states.emplace_back(State{project.newId<State>(), "none"});
    if (isFirst && !project.animations.empty()) {
        const auto idle = std::ranges::find_if(project.animations, [](const Animation &animation) {
            const std::optional<UsualName> usual = readUsualName(animation.name);
            return usual && usual->action == UsualName::Action::Idle;
        });
        const Animation &resting = idle == project.animations.end() ? project.animations.front() : *idle;
        state.name = resting.name;
        state.play = StateMotion(resting.id);
    }
    return project.machines.emplace_back(std::move(machine)).id;
}

void removeMachine(Project &project, MachineId id)
{
    std::erase_if(project.machines, [id](const Machine &machine) { return machine.id == id; });
    if (project.machines.empty())
        project.dropMachines();
}

State &stateOf(Project &project, StateId id)
{
    return partOf(machineWith(project, id).states, id);
}

StateId addState(Project &project, MachineId machine, AnimationId animation, StateId below)
{
    std::vector<State> &states = partOf(project.machines, machine).states;
    const std::string name = freeNameIn(states, animation ? partOf(project.animations, animation).name : "none");
    const auto place = std::ranges::find(states.begin(), states.end() - 1, below, &State::id);
    return states.insert(place, {project.newId<State>(), name, StateMotion(animation)})->id;
}

StateId duplicateState(Project &project, StateId id)
{
    std::vector<State> &states = machineWith(project, id).states;
    State copy = partOf(states, id);
    copy.id = project.newId<State>();
    copy.name = freeNameIn(states, copy.name);
    return states.insert(std::ranges::find(states, id, &State::id), std::move(copy))->id;
}

void removeState(Project &project, StateId id)
{
    Machine &machine = machineWith(project, id);
    if (machine.states.size() == 1) {
        removeMachine(project, machine.id);
        return;
    }
    std::vector<StateId> inherited = partOf(machine.states, id).from;
    const std::string after = partOf(machine.states, id).after;
    std::erase(inherited, id);
    std::erase_if(machine.states, [id](const State &state) { return state.id == id; });
    for (State &state : machine.states) {
        // An empty list would let it be entered from anywhere. One of itself alone keeps it out, and is flagged.
        if (std::erase(state.from, id) > 0 && state.from.empty()) {
            state.from = inherited.empty() ? std::vector{state.id} : inherited;
            state.after = inherited.empty() ? state.after : after;
        }
    }
    requirePlainLast(machine);
}

void moveState(Project &project, StateId id, StateId target, bool after)
{
    Machine &machine = machineWith(project, id);
    reorder(machine.states, id, target, after);
    requirePlainLast(machine);
}

InputId addInput(Project &project, InputKind kind, const std::string &name)
{
    std::string free = name;
    for (int n = 2; findByName(project.inputs, free); ++n)
        free = name + std::to_string(n); // A dash would be a minus in formulas.
    return project.inputs.emplace_back(Input{project.newId<Input>(), free, kind, usualValueOf(kind)}).id;
}

void renameInput(Project &project, InputId id, const std::string &name)
{
    Input &input = partOf(project.inputs, id);
    if (input.name == name)
        return;
    if (input.kind != InputKind::Trigger && !isIdentifier(name))
        fail(Text::tr("Conditions could not read “%1”: a name is a letter, and then letters, digits or _.")
                 .arg(qString(name)));
    if (findByName(project.inputs, name))
        fail(Text::tr("There is an input named “%1” already.").arg(qString(name)));
    for (Machine &machine : project.machines)
        forEachFormula(machine, [&](std::string &formula) { formula = withInputRenamed(formula, input.name, name); });
    // The keys go on driving it.
    const BodyValue fed = bodyValueOf(input);
    input.name = name;
    if (fed != BodyValue::None)
        feedBy(input, fed);
}

std::string readerOf(const Project &project, const Input &input)
{
    for (const Machine &machine : project.machines) {
        for (const State &state : machine.states) {
            bool reads = state.on == input.id;
            forEachFormulaOf(state,
                             [&](const std::string &formula) { reads = reads || readsInput(formula, input.name); });
            if (reads)
                return state.name;
        }
        if (machine.facing && (readsInput(machine.facing->x, input.name) || readsInput(machine.facing->y, input.name)))
            return machine.name;
    }
    return {};
}

void setInputKind(Project &project, InputId id, InputKind kind)
{
    Input &input = partOf(project.inputs, id);
    if (input.kind == kind)
        return;
    if (const std::string reader = readerOf(project, input);
        !reader.empty() && (kind == InputKind::Trigger || input.kind == InputKind::Trigger))
        fail(Text::tr("“%1” cannot change its kind while “%2” reads it.").arg(qString(input.name), qString(reader)));
    input.kind = kind;
    input.fedBy.reset();
    input.value = usualValueOf(kind);
}

Interval usefulRangeOf(const Project &project, const Input &input)
{
    Interval range{std::min(0.0, input.value), std::max(0.0, input.value)};
    const auto include = [&](double value) { range = {std::min(range.low, value), std::max(range.high, value)}; };
    bool turns = false;
    for (const Machine &machine : project.machines) {
        turns = turns
                || (machine.facing
                    && (readsInput(machine.facing->x, input.name) || readsInput(machine.facing->y, input.name)));
        forEachFormula(machine, [&](const std::string &formula) {
            for (const Comparison &comparison : comparisonsIn(formula).value_or(std::vector<Comparison>()))
                include(comparison.input == input.name ? 2 * comparison.value : 0);
        });
        for (const State &state : machine.states) {
            forEachMotion(state, [&](const StateMotion &motion) {
                if (const auto *blend = std::get_if<Blend>(&motion); blend && readsInput(blend->by, input.name)) {
                    include(blend->at.front().value);
                    include(blend->at.back().value);
                }
            });
        }
    }
    include(range.high - range.low < 1 ? 1 : 0);
    include(turns ? -range.high : 0);
    include(turns ? -range.low : 0);
    return range;
}

void removeInput(Project &project, InputId id)
{
    const Input &input = partOf(project.inputs, id);
    if (const std::string reader = readerOf(project, input); !reader.empty())
        fail(Text::tr("“%1” cannot be deleted while “%2” reads it.").arg(qString(input.name), qString(reader)));
    std::erase_if(project.inputs, [id](const Input &each) { return each.id == id; });
}

void forgetAnimationInStates(Project &project, AnimationId id)
{
    const auto forget = [id](StateMotion &motion) {
        auto *blend = std::get_if<Blend>(&motion);
        if (blend)
            std::erase_if(blend->at, [id](const Blend::Stop &stop) { return stop.animation == id; });
        if (blend ? blend->at.empty() : motion == StateMotion(id))
            motion = {};
    };
    for (Machine &machine : project.machines) {
        for (State &state : machine.states) {
            forEachMotion(state, forget);
            if (animationsOf(state).empty())
                state.play = StateMotion();
        }
    }
}

void renameAwaitedEvent(Project &project, const std::string &from, const std::string &to)
{
    for (Machine &machine : project.machines) {
        for (State &state : machine.states) {
            state.after = state.after == from ? to : state.after;
            if (state.hold == from && from != holdToEnd)
                state.hold = to;
        }
    }
}

std::set<AnimationId> animationsOf(const State &state)
{
    std::set<AnimationId> all;
    forEachAnimationId(state, [&](AnimationId id) { all.insert(id); });
    all.erase(AnimationId());
    return all;
}

QStringList statesThatPlay(const Project &project, AnimationId id)
{
    QStringList names;
    for (const Machine &machine : project.machines) {
        for (const State &state : machine.states) {
            if (animationsOf(state).contains(id))
                names << qString(state.name);
        }
    }
    return names;
}

AnimationId firstAnimationOf(const State &state)
{
    AnimationId first;
    forEachAnimationId(state, [&](AnimationId id) { first = first ? first : id; });
    return first;
}

Blend asBlend(Project &project, const StateMotion &motion)
{
    if (const auto *blend = std::get_if<Blend>(&motion))
        return *blend;
    AnimationId animation = std::get<AnimationId>(motion);
    if (!animation && project.animations.empty())
        fail(Text::tr("A blend needs an animation, and the project has none."));
    animation = animation ? animation : project.animations.front().id;
    const auto number = std::ranges::find_if(
        project.inputs, [](const Input &input) { return input.kind == InputKind::Number && isIdentifier(input.name); });
    const std::string by = number == project.inputs.end() ? numberNamed(project, "speed") : number->name;
    // A platformer's speed has a sign, and it walks the same both ways.
    return {by == "speed" ? "abs(speed)" : by, {{0, animation}}};
}

void addStop(Blend &blend, Blend::Stop stop)
{
    const auto place = std::ranges::lower_bound(blend.at, stop.value, {}, &Blend::Stop::value);
    if (place != blend.at.end() && place->value == stop.value)
        fail(Text::tr("Two animations of a blend cannot stand at the same value."));
    blend.at.insert(place, stop);
}

void makeCompass(Project &project, StateId id)
{
    State &state = stateOf(project, id);
    const auto *motion = std::get_if<StateMotion>(&state.play);
    if (!motion)
        return;
    if (*motion == StateMotion() && project.animations.empty())
        fail(Text::tr("A compass needs an animation, and the project has none."));
    Compass compass;
    compass.points.front() = *motion == StateMotion() ? StateMotion(project.animations.front().id) : *motion;
    state.play = compass;
    if (!machineWith(project, id).facing && !project.machines.front().facing)
        project.machines.front().facing = {numberNamed(project, "vx"), numberNamed(project, "vy")};
}

} // namespace fliptween::edit
