#pragma once

#include "runtime/model/value_types.h"

#include <fliptween/scene.h>

#include <array>
#include <cmath>
#include <numbers>
#include <optional>
#include <variant>

namespace fliptween {

/// For the editor: what of the playground's body an input can be set to.
enum class BodyValue { None, Speed, Vx, Vy, Grounded, Jump };

/// What a game tells a character. Formulas refer to it by name.
struct Input {
    InputId id = {};
    std::string name = {};
    InputKind kind = InputKind::Number;
    /// What it starts as, which for a switch is 1 or 0. For a trigger, the seconds for which it stays pending.
    double value = 0;
    /// If absent, the one of its own name.
    std::optional<BodyValue> fedBy = {};
    Extras extras = {};

    bool operator==(const Input &) const = default;
};

/// Animations along a line. The two on either side of a formula's value are mixed.
struct Blend {
    struct Stop {
        double value = 0;
        AnimationId animation = {};
        bool operator==(const Stop &) const = default;
    };

    std::string by = {};
    /// In rising order of value.
    std::vector<Stop> at = {};
    Extras extras = {};

    bool operator==(const Blend &) const = default;
};

/// What plays in one direction. The empty id is nothing.
using StateMotion = std::variant<AnimationId, Blend>;

/// The points of a compass, clockwise on the screen from +x.
inline constexpr std::array<std::string_view, 8> compassPoints{"e", "se", "s", "sw", "w", "nw", "n", "ne"};

/// The point that mirroring about x = 0 turns `point` into.
constexpr std::size_t mirroredPoint(std::size_t point)
{
    return (compassPoints.size() * 3 / 2 - point) % compassPoints.size();
}

/// `way` is not (0, 0).
inline std::size_t nearestCompassPoint(Vec2 way)
{
    const long eighths = std::lround(std::atan2(way.y, way.x) * 4 / std::numbers::pi);
    return static_cast<std::size_t>(eighths + 8) % compassPoints.size();
}

struct Compass {
    /// By `compassPoints`.
    std::array<StateMotion, compassPoints.size()> points = {};
    Extras extras = {};

    bool has(std::size_t point) const { return points[point] != StateMotion(); }
    bool operator==(const Compass &) const = default;
};

/// The `hold` that lasts for one pass of a state's animation.
inline constexpr std::string_view holdToEnd = "end";

/// One row of a machine. An empty text stands for a key that is absent.
struct State {
    StateId id = {};
    std::string name = {};
    std::variant<StateMotion, Compass> play = {};
    std::string when = {};
    InputId on = {};
    /// Empty if it can be entered from any state.
    std::vector<StateId> from = {};
    std::string after = {};
    std::string stay = {};
    /// `holdToEnd`, an event's name, or empty for no hold. Absent for the default.
    std::optional<std::string> hold = {};
    std::string speed = {};
    std::optional<double> fade = {};
    std::string sync = {};
    Extras extras = {};

    bool operator==(const State &) const = default;

    /// `hold` and `stay`, with their defaults. An empty formula never holds.
    std::string_view holdInEffect() const { return hold ? std::string_view(*hold) : on ? holdToEnd : ""; }
    std::string_view stayInEffect() const { return stay.empty() && !on ? when : stay; }
    bool hasConditions() const { return !when.empty() || on || !from.empty() || !after.empty(); }
};

/// The formulas that give the direction in which a character goes.
struct MachineFacing {
    enum class Art { Right, Left };

    std::string x = {};
    /// Empty for 0.
    std::string y = {};
    Art art = Art::Right;
    Extras extras = {};

    bool operator==(const MachineFacing &) const = default;
};

struct Machine {
    MachineId id = {};
    std::string name = {};
    std::optional<MachineFacing> facing = {};
    bool add = false;
    /// In order of priority. It starts in the last, which has no conditions.
    std::vector<State> states = {};
    Extras extras = {};

    bool operator==(const Machine &) const = default;
};

/// For the editor: the body that the arrow keys move.
struct Playground {
    enum class Body { Platformer, TopDown };

    /// Of `speed`, at a walk.
    static constexpr double walkingShare = 0.4;

    /// With a speed and a jump that look right on that stage.
    static Playground fitting(Body body, const StageInfo &stage)
    {
        const int fifths = (stage.height * (body == Body::Platformer ? 3 : 2) + 19) / 20;
        return {body, 5.0 * fifths, std::ceil(stage.height / 4.0)};
    }

    Body body = Body::Platformer;
    /// Pixels a second, at a run.
    double speed = 90;
    /// The height of a jump, in pixels.
    double jump = 40;
    Extras extras = {};

    bool operator==(const Playground &) const = default;
};

/// Calls `visit` with each `StateMotion` of a state, const or not.
template<class AnyState, class Visit>
void forEachMotion(AnyState &state, Visit visit)
{
    if (auto *compass = std::get_if<Compass>(&state.play))
        std::ranges::for_each(compass->points, visit);
    else
        visit(std::get<StateMotion>(state.play));
}

/// Calls `visit` with each id of an animation in a state, the empty ones too.
template<class AnyState, class Visit>
void forEachAnimationId(AnyState &state, Visit visit)
{
    forEachMotion(state, [&](auto &motion) {
        if (auto *blend = std::get_if<Blend>(&motion)) {
            for (auto &stop : blend->at)
                visit(stop.animation);
        } else {
            visit(std::get<AnimationId>(motion));
        }
    });
}

/// Calls `visit` with the text of each formula in a state, the empty ones too.
template<class AnyState, class Visit>
void forEachFormulaOf(AnyState &state, Visit visit)
{
    visit(state.when);
    visit(state.stay);
    visit(state.speed);
    forEachMotion(state, [&](auto &motion) {
        if (auto *blend = std::get_if<Blend>(&motion))
            visit(blend->by);
    });
}

/// The same for a whole machine.
template<class AnyMachine, class Visit>
void forEachFormula(AnyMachine &machine, Visit visit)
{
    if (machine.facing) {
        visit(machine.facing->x);
        visit(machine.facing->y);
    }
    for (auto &state : machine.states)
        forEachFormulaOf(state, visit);
}

/// The inputs as a game sees them, and as an `Expression` takes them.
inline std::vector<InputInfo> infosOf(const std::vector<Input> &inputs)
{
    std::vector<InputInfo> infos;
    infos.reserve(inputs.size());
    for (const Input &input : inputs) {
        const bool isTrigger = input.kind == InputKind::Trigger;
        infos.push_back({input.name, input.kind, isTrigger ? 0 : input.value, isTrigger ? input.value : 0});
    }
    return infos;
}

} // namespace fliptween
