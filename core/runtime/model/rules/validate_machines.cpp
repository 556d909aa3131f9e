#include "runtime/model/rules/validate_machines.h"

#include "runtime/motion/formula.h"

#include <set>

namespace fliptween {
namespace {

class MachineValidator {
public:
    MachineValidator(const Project &project, RuleChecker &rules)
        : m_project(project), m_rules(rules), m_inputs(infosOf(project.inputs))
    {}

    void run()
    {
        const Place top;
        checkList(top, "inputs", m_project.inputs, limits::inputs);
        // Each formula searches the inputs.
        if (m_project.inputs.size() <= limits::inputs)
            checkList(top, "machines", m_project.machines, limits::machines);
        if (const auto &playground = m_project.playground) {
            m_rules.positive({Place(top, "playground"), "speed"}, playground->speed);
            m_rules.positive({Place(top, "playground"), "jump"}, playground->jump);
        }
    }

private:
    bool isWithin(const Place &place, std::size_t count, std::size_t most)
    {
        if (count > most)
            m_rules.require(false, place,
                            "has " + std::to_string(count) + ", and the limit is " + std::to_string(most));
        return count <= most;
    }

    template<class Part>
    void checkList(const Place &parent, std::string_view key, const std::vector<Part> &parts, std::size_t most)
    {
        if (!isWithin({parent, key}, parts.size(), most))
            return;
        RuleChecker::NameSet names;
        for (std::size_t i = 0; i < parts.size(); ++i) {
            m_rules.uniqueName({parent, key, i}, parts[i].name, names);
            check({parent, key, i}, parts[i]);
        }
    }

    template<class Part>
    void refers(const Place &place, const std::vector<Part> &parts, Id<Part> id)
    {
        m_rules.require(findById(parts, id) != nullptr, place, "refers to something that is not in the project");
    }

    void formula(const Place &place, const std::string &text)
    {
        m_rules.parses(place, [&] { return Expression(text, {}, m_inputs); });
    }

    void optionalFormula(const Place &place, const std::string &text)
    {
        if (!text.empty())
            formula(place, text);
    }

    void check(const Place &place, const Input &input)
    {
        m_rules.require(input.name != "true" && input.name != "false", {place, "name"},
                        "must not be \"true\" or \"false\"");
        if (input.kind == InputKind::Trigger)
            m_rules.atLeast({place, "trigger"}, input.value, 0);
        else if (input.kind == InputKind::Switch)
            m_rules.require(input.value == 0 || input.value == 1, {place, "value"}, "must be true or false");
        else
            m_rules.finite({place, "value"}, input.value);
    }

    void check(const Place &place, const Machine &machine)
    {
        m_machine = &machine;
        if (machine.facing) {
            formula({Place(place, "facing"), "x"}, machine.facing->x);
            optionalFormula({Place(place, "facing"), "y"}, machine.facing->y);
        }
        m_rules.require(!machine.states.empty(), {place, "states"}, "needs at least one state");
        checkList(place, "states", machine.states, limits::states);
        if (!machine.states.empty()) {
            m_rules.require(
                !machine.states.back().hasConditions(), {place, "states", machine.states.size() - 1},
                R"(the last state plays when no other does, so it takes no "when", "on", "from" or "after")");
        }
        std::set<std::string_view> awaited;
        for (const State &state : machine.states)
            awaited.insert({state.after, state.holdInEffect() == holdToEnd ? "" : state.holdInEffect()});
        awaited.erase("");
        m_rules.require(awaited.size() <= limits::awaitedEvents, {place, "states"},
                        "wait for more than " + std::to_string(limits::awaitedEvents) + " different events");
    }

    void check(const Place &place, const State &state)
    {
        optionalFormula({place, "when"}, state.when);
        optionalFormula({place, "stay"}, state.stay);
        optionalFormula({place, "speed"}, state.speed);
        m_rules.atLeast({place, "fade"}, state.fade.value_or(0), 0);
        if (state.on) {
            const Input *trigger = findById(m_project.inputs, state.on);
            m_rules.require(trigger && trigger->kind == InputKind::Trigger, {place, "on"},
                            R"(takes a trigger; numbers and switches go in "when")");
        }
        for (std::size_t i = 0; i < state.from.size(); ++i)
            refers({place, "from", i}, m_machine->states, state.from[i]);
        std::visit([&](const auto &played) { check({place, "play"}, played); }, state.play);
    }

    void check(const Place &place, const Compass &compass)
    {
        m_rules.require(compass.points != Compass().points, place, "a compass needs at least one direction");
        for (std::size_t point = 0; point < compassPoints.size(); ++point)
            check({place, compassPoints[point]}, compass.points[point]);
    }

    void check(const Place &place, const StateMotion &motion)
    {
        const auto *blend = std::get_if<Blend>(&motion);
        if (!blend) {
            if (const AnimationId animation = std::get<AnimationId>(motion))
                refers(place, m_project.animations, animation);
            return;
        }
        formula({place, "by"}, blend->by);
        m_rules.require(!blend->at.empty(), {place, "at"}, "needs at least one animation");
        if (!isWithin({place, "at"}, blend->at.size(), limits::blendStops))
            return;
        for (std::size_t i = 0; i < blend->at.size(); ++i) {
            const Place stop(place, "at", i);
            m_rules.finite(stop, blend->at[i].value);
            m_rules.require(i == 0 || blend->at[i].value > blend->at[i - 1].value, stop,
                            "its value must be above the one before");
            refers(stop, m_project.animations, blend->at[i].animation);
        }
    }

    const Project &m_project;
    RuleChecker &m_rules;
    std::vector<InputInfo> m_inputs;
    /// The one that is being checked.
    const Machine *m_machine = nullptr;
};

} // namespace

void validateMachines(const Project &project, RuleChecker &rules)
{
    MachineValidator(project, rules).run();
}

} // namespace fliptween
