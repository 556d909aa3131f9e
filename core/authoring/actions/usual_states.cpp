#include "authoring/actions/usual_states.h"

#include "authoring/edit/states/machines.h"
#include "authoring/edit/states/usual_names.h"
#include "authoring/edit/tracks/animations.h"
#include "authoring/files/text.h"
#include "runtime/editing/compiled_project.h"

#include <map>

namespace fliptween::edit {
namespace {

constexpr auto comboEvent = "combo";
/// The share of an attack after which the next may cut in.
constexpr double comboShare = 0.6;
constexpr std::size_t northPoint = 6;
constexpr std::size_t southPoint = 2;

/// The animations of one action, by the point that they face. One that names no direction is under `noIndex`.
using Directions = std::map<std::size_t, AnimationId>;

class StateWriter {
    using Action = UsualName::Action;

public:
    StateWriter(Project &project, Playground::Body body)
        : m_project(project), m_isPlatformer(body == Playground::Body::Platformer)
    {
        project.playground = project.playground.value_or(Playground::fitting(body, project.stage));
        project.playground->body = body;
        sortAnimations();
    }

    std::vector<State> write()
    {
        const std::string speed = input("speed", InputKind::Number).name;
        const std::string pace = m_isPlatformer ? "abs(" + speed + ')' : speed;
        // From the bottom up, as the inputs get their keys in this order.
        addAttacks();
        if (has(Action::Hurt))
            addOnce("hurt", Action::Hurt).on = input("hit", InputKind::Trigger, 0).id;
        if (has(Action::Die))
            addOnce("die", Action::Die).when = input("dead", InputKind::Switch).name;
        std::ranges::reverse(m_states);
        const std::size_t firstFree = m_states.size();
        if (m_isPlatformer)
            addAirborne(pace);
        addMoving(pace);
        addIdle();
        // A first attack starts from anything that is not an attack, nor above one.
        for (std::size_t i = firstFree; m_firstAttack && i < m_states.size(); ++i)
            partOf(m_states, m_firstAttack).from.push_back(m_states[i].id);
        return std::move(m_states);
    }

    MachineFacing facing()
    {
        MachineFacing facing{input(m_isPlatformer ? "speed" : "vx", InputKind::Number).name};
        if (!m_isPlatformer)
            facing.y = input("vy", InputKind::Number).name;
        return facing;
    }

private:
    /// Of names that mean the same, the plainest wins: "run" over "run with sword".
    void sortAnimations()
    {
        std::vector<std::pair<UsualName, AnimationId>> named;
        const bool sIsSide = std::ranges::any_of(m_project.animations, abbreviatesUpOrDown, &Animation::name);
        for (const Animation &animation : m_project.animations) {
            if (const auto usual = readUsualName(animation.name, sIsSide))
                named.emplace_back(*usual, animation.id);
        }
        std::ranges::stable_sort(named, {},
                                 [](const auto &each) { return std::pair(each.first.otherWords, each.first.number); });
        std::optional<int> wordsOfAttacks;
        for (auto [usual, id] : named) {
            const bool isVertical = usual.point == northPoint || usual.point == southPoint;
            if (m_isPlatformer && isVertical && usual.action == Action::Jump) {
                usual.action = usual.point == southPoint ? Action::Fall : Action::Jump;
                usual.point.reset();
            } else if (m_isPlatformer && usual.point && *usual.point % 4 != 0) {
                continue;
            }
            if (usual.action != Action::Attack)
                m_actions[usual.action].emplace(usual.point.value_or(noIndex), id);
            else if (wordsOfAttacks = wordsOfAttacks.value_or(usual.otherWords); wordsOfAttacks == usual.otherWords)
                m_attacks[usual.number].emplace(usual.point.value_or(noIndex), id);
        }
    }

    bool has(Action action) const { return m_actions.contains(action); }

    const Input &input(const std::string &name, InputKind kind, std::optional<double> value = {})
    {
        if (const Input *known = findByName(m_project.inputs, name); known && known->kind == kind)
            return *known;
        Input &added = partOf(m_project.inputs, addInput(m_project, kind, name));
        added.value = value.value_or(added.value);
        return added;
    }

    /// `motionAt` gives the motion of each of `directions`.
    template<class MotionAt>
    State &add(const std::string &name, const Directions &directions, MotionAt motionAt)
    {
        State &state = m_states.emplace_back(State{m_project.newId<State>(), name});
        if (directions.size() == 1 && directions.contains(noIndex)) {
            state.play = motionAt(noIndex);
            return state;
        }
        Compass compass;
        for (const auto &[point, animation] : directions) {
            // Beside those that face up or down, one that names no direction is the side view.
            if (const std::size_t place = point == noIndex ? 0 : point; !compass.has(place))
                compass.points[place] = motionAt(point);
        }
        state.play = compass;
        return state;
    }

    State &add(const std::string &name, const Directions &directions)
    {
        return add(name, directions, [&](std::size_t point) { return StateMotion(directions.at(point)); });
    }

    State &addOnce(const std::string &name, const Directions &directions)
    {
        for (const auto &[point, id] : directions)
            partOf(m_project.animations, id).loop = LoopMode::Once;
        return add(name, directions);
    }

    State &addOnce(const std::string &name, Action action) { return addOnce(name, m_actions.at(action)); }

    void addComboEvents(const Directions &directions)
    {
        const auto scene = CompiledProject::withoutSwings(m_project);
        for (const auto &[point, id] : directions) {
            const CompiledAnimation &compiled = scene.animations()[scene.indexOf(id)];
            if (!findByName(compiled.cues, comboEvent))
                addMarker(m_project, id, std::round(100 * comboShare * compiled.duration) / 100, comboEvent);
        }
    }

    /// The steps of a combo, in order.
    void addAttacks()
    {
        StateId previous;
        int step = 0;
        for (const auto &[number, directions] : m_attacks) {
            ++step;
            State &state = addOnce(m_attacks.size() > 1 ? "attack" + std::to_string(step) : "attack", directions);
            state.on = input("attack", InputKind::Trigger, 0.2).id;
            if (previous) {
                state.from = {previous};
                state.after = comboEvent;
            }
            m_firstAttack = previous ? m_firstAttack : state.id;
            previous = state.id;
            if (step < std::ssize(m_attacks))
                addComboEvents(directions);
        }
    }

    void addAirborne(const std::string &pace)
    {
        if (!has(Action::Jump) && !has(Action::Fall))
            return;
        const std::string inAir = '!' + input("grounded", InputKind::Switch, 1).name;
        std::vector<StateId> airborne;
        if (has(Action::Jump)) {
            const std::string rises = has(Action::Fall) ? " && " + input("vy", InputKind::Number).name + " < 0" : "";
            addOnce("jump", Action::Jump).when = inAir + rises;
            airborne.push_back(m_states.back().id);
        }
        if (has(Action::Fall)) {
            add("fall", m_actions.at(Action::Fall)).when = inAir;
            airborne.push_back(m_states.back().id);
        }
        if (has(Action::Land)) {
            // One who lands at a run goes on running.
            State &land = addOnce("land", Action::Land);
            land.when = pace + " <= 1";
            land.stay = "false"; // Or it would stay for as long as the character stands.
            land.from = airborne;
            land.hold = holdToEnd;
        }
    }

    void addMoving(const std::string &pace)
    {
        if (!has(Action::Walk) && !has(Action::Run))
            return;
        if (!has(Action::Walk) || !has(Action::Run)) {
            add(has(Action::Run) ? "run" : "walk", m_actions.at(has(Action::Run) ? Action::Run : Action::Walk));
        } else {
            const Directions &walks = m_actions.at(Action::Walk);
            const Directions &runs = m_actions.at(Action::Run);
            Directions either = walks;
            either.insert(runs.begin(), runs.end());
            const double top = m_project.playground->speed;
            add("move", either, [&](std::size_t point) -> StateMotion {
                if (!walks.contains(point) || !runs.contains(point))
                    return either.at(point);
                return Blend{pace, {{Playground::walkingShare * top, walks.at(point)}, {top, runs.at(point)}}};
            });
        }
        m_states.back().when = pace + " > 1";
    }

    /// Without an animation for it, it stands still in the first pose of a walk or a run.
    void addIdle()
    {
        for (const Action action : {Action::Idle, Action::Walk, Action::Run}) {
            if (has(action)) {
                add("idle", m_actions.at(action)).speed = action == Action::Idle ? "" : "0";
                return;
            }
        }
        m_states.push_back({m_project.newId<State>(), "idle"});
    }

    Project &m_project;
    bool m_isPlatformer;
    std::map<Action, Directions> m_actions;
    /// By the number in their names.
    std::map<int, Directions> m_attacks;
    std::vector<State> m_states;
    StateId m_firstAttack;
};

} // namespace

std::optional<Playground::Body> likelyBody(const Project &project)
{
    std::optional<Playground::Body> body;
    for (const Animation &animation : project.animations) {
        const std::optional<UsualName> usual = readUsualName(animation.name);
        using enum UsualName::Action;
        if (usual && (usual->action == Idle || usual->action == Walk || usual->action == Run)
            && usual->point.value_or(0) % 4 != 0)
            return Playground::Body::TopDown;
        body = usual ? Playground::Body::Platformer : body;
    }
    return body;
}

QStringList writeUsualStates(Project &project, Playground::Body body)
{
    if (!likelyBody(project))
        fail(
            Text::tr("No animation has a usual name. Call them idle, walk, run, jump, fall, land, attack, hurt or die, "
                     "with _up, _left or _ne for a direction."));
    std::set<InputId> wereRead;
    for (const Input &input : project.inputs) {
        if (!readerOf(project, input).empty())
            wereRead.insert(input.id);
    }
    StateWriter writer(project, body);
    std::vector<State> states = writer.write();
    const MachineFacing facing = writer.facing();
    if (project.machines.empty())
        addMachine(project);
    Machine &machine = project.machines.front();
    machine.states = std::move(states);
    machine.facing = MachineFacing{facing.x, facing.y, machine.facing.value_or(facing).art};
    // What only the replaced states read goes with them.
    std::erase_if(project.inputs,
                  [&](const Input &input) { return wereRead.contains(input.id) && readerOf(project, input).empty(); });

    std::set<AnimationId> used;
    for (const State &state : machine.states)
        used.merge(animationsOf(state));
    QStringList leftOut;
    for (const Animation &animation : project.animations) {
        if (!used.contains(animation.id))
            leftOut << qString(animation.name);
    }
    return leftOut;
}

} // namespace fliptween::edit
