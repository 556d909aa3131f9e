#include "authoring/edit/states/state_warnings.h"

#include "authoring/edit/states/conditions.h"
#include "authoring/edit/states/machines.h"
#include "authoring/files/text.h"
#include "runtime/compiled/scene_data.h"

#include <map>

namespace fliptween::edit {
namespace {

/// Formulas that are evaluated for one machine. Past that, the states that are left count as reachable.
constexpr std::size_t mostTrials = 2'000'000;

/// A formula, and the values of each input between which it cannot change.
struct Condition {
    /// Null if it is absent, or too intricate to judge.
    const Expression *expression = nullptr;
    std::map<std::size_t, std::set<double>> thresholds = {};
};

/// Finds the states of one machine that some history of inputs reaches.
class Reachability {
public:
    Reachability(const CompiledProject &scene, std::size_t index)
        : m_scene(scene.sceneData()), m_machine(scene.project().machines[index]),
          m_states(m_scene.machines[index].states), m_values(m_scene.inputs.size()), m_isReached(m_states.size())
    {
        for (std::size_t i = 0; i < m_states.size(); ++i) {
            m_whens.push_back(conditionOf(m_machine.states[i].when, m_states[i].when));
            m_stays.push_back(conditionOf(m_machine.states[i].stayInEffect(), m_states[i].stay));
            m_events.push_back(eventsOf(scene, m_machine.states[i]));
        }
        std::vector<std::size_t> fresh{m_states.size() - 1};
        m_isReached.back() = true;
        while (!fresh.empty()) {
            const std::size_t present = fresh.back();
            fresh.pop_back();
            for (std::size_t state = 0; state < m_states.size(); ++state) {
                if (!m_isReached[state] && mayFollow(state, present)
                    && canWin(state, present, rivalsOf(state, present))) {
                    m_isReached[state] = true;
                    fresh.push_back(state);
                }
            }
        }
    }

    /// Why it is never reached. Empty if it may be.
    QString reasonAgainst(std::size_t state)
    {
        const State &own = m_machine.states[state];
        if (m_isReached[state])
            return {};
        if (!canWin(state, noIndex, {}))
            return Text::tr("its condition is never true");
        for (std::size_t present = m_states.size(); present-- > 0;) {
            if (!m_isReached[present] || !mayFollow(state, present))
                continue;
            for (const std::size_t rival : rivalsOf(state, present)) {
                if (!canWin(state, present, {rival}))
                    return Text::tr("“%1”, above it, always wins").arg(qString(m_machine.states[rival].name));
            }
            return Text::tr("a state above it always wins");
        }
        for (std::size_t present = 0; present < m_states.size(); ++present) {
            if (m_isReached[present] && m_states[state].from[present])
                return Text::tr("no state that it can follow fires the event “%1”").arg(qString(own.after));
        }
        return Text::tr("it is entered only from states that are never reached");
    }

    bool fires(std::size_t state, std::string_view event) const
    {
        return std::ranges::count(m_events[state], event) > 0;
    }

private:
    Condition conditionOf(std::string_view text, const std::optional<Expression> &expression) const
    {
        const auto comparisons = expression ? comparisonsIn(text) : std::nullopt;
        if (!comparisons)
            return {};
        Condition condition{&*expression};
        for (const Comparison &comparison : *comparisons) {
            if (const std::size_t input = m_scene.inputNames.find(comparison.input); input != noIndex)
                condition.thresholds[input].insert({comparison.value, -comparison.value});
        }
        return condition;
    }

    bool mayFollow(std::size_t state, std::size_t present) const
    {
        const std::string &after = m_machine.states[state].after;
        return m_states[state].from[present] && (after.empty() || fires(present, after));
    }

    /// Whether all but its `when` is certain to hold whenever `state` can be entered.
    bool isAsReady(std::size_t rival, std::size_t state, std::size_t present) const
    {
        const CompiledState &higher = m_states[rival];
        return higher.from[present] && (higher.on == noIndex || higher.on == m_states[state].on)
               && (higher.after == noIndex || higher.after == m_states[state].after);
    }

    std::vector<std::size_t> rivalsOf(std::size_t state, std::size_t present) const
    {
        std::vector<std::size_t> rivals;
        for (std::size_t rival = 0; rival < state; ++rival) {
            if (rival == present || isAsReady(rival, state, present))
                rivals.push_back(rival);
        }
        return rivals;
    }

    bool surelyHolds(const Condition &condition) const
    {
        return condition.expression && condition.expression->of(m_values) != 0;
    }

    /// A rival that is entered but does not stay keeps nothing out, unless it uses the trigger up.
    bool surelyWins(std::size_t rival, std::size_t state, std::size_t present) const
    {
        const bool stays = surelyHolds(m_stays[rival]);
        const bool enters = isAsReady(rival, state, present) && (!m_states[rival].when || surelyHolds(m_whens[rival]));
        return (rival == present && stays) || (enters && (stays || m_states[rival].on != noIndex));
    }

    /// One value in each stretch between the thresholds, and the thresholds themselves.
    std::vector<double> valuesToTry(std::size_t input, const std::set<double> &thresholds) const
    {
        if (m_scene.inputs[input].kind == InputKind::Switch)
            return {0, 1};
        std::vector<double> values{*thresholds.begin() - 1};
        for (auto at = thresholds.begin(); at != thresholds.end(); ++at)
            values.insert(values.end(),
                          {*at, std::next(at) == thresholds.end() ? *at + 1 : (*at + *std::next(at)) / 2});
        return values;
    }

    /// Whether some values of the inputs let `state` in, past all of `rivals`.
    bool canWin(std::size_t state, std::size_t present, const std::vector<std::size_t> &rivals)
    {
        auto thresholds = m_whens[state].thresholds;
        for (const std::size_t rival : rivals) {
            for (const Condition *condition : {&m_whens[rival], &m_stays[rival]}) {
                for (const auto &[input, own] : condition->thresholds)
                    thresholds[input].insert(own.begin(), own.end());
            }
        }
        struct Dial {
            std::size_t input;
            std::vector<double> values;
            std::size_t at = 0;
        };
        std::vector<Dial> dials;
        dials.reserve(thresholds.size());
        for (const auto &[input, own] : thresholds)
            dials.push_back({input, valuesToTry(input, own)});

        const Expression *when = m_whens[state].expression;
        for (bool hasMore = true; hasMore;) {
            for (const Dial &dial : dials)
                m_values[dial.input] = dial.values[dial.at];
            m_trials += 1 + rivals.size();
            const auto wins = [&](std::size_t rival) { return surelyWins(rival, state, present); };
            if (m_trials > mostTrials || ((!when || when->of(m_values) != 0) && std::ranges::none_of(rivals, wins)))
                return true;
            // As an odometer turns: the first dial that does not wrap round ends the carry.
            hasMore = std::ranges::any_of(
                dials, [](Dial &dial) { return (dial.at = (dial.at + 1) % dial.values.size()) != 0; });
        }
        return false;
    }

    const detail::SceneData &m_scene;
    const Machine &m_machine;
    const std::vector<CompiledState> &m_states;
    std::vector<Condition> m_whens, m_stays;
    std::vector<std::vector<std::string>> m_events;
    std::vector<double> m_values;
    std::vector<bool> m_isReached;
    std::size_t m_trials = 0;
};

} // namespace

std::vector<std::string> eventsOf(const CompiledProject &scene, const State &state)
{
    std::set<std::string_view> names;
    for (const AnimationId animation : animationsOf(state)) {
        for (const Cue &cue : scene.animations()[scene.indexOf(animation)].cues)
            names.insert(cue.name);
    }
    return {names.begin(), names.end()};
}

std::vector<StateWarning> stateWarnings(const CompiledProject &scene)
{
    const Project &project = scene.project();
    std::vector<StateWarning> warnings;
    for (std::size_t index = 0; index < project.machines.size(); ++index) {
        const Machine &machine = project.machines[index];
        Reachability reachability(scene, index);
        for (std::size_t i = 0; i + 1 < machine.states.size(); ++i) {
            const State &state = machine.states[i];
            const auto warn = [&](const QString &label, const QString &sentence, const QString &detail) {
                warnings.push_back(
                    {state.id, {}, label, sentence.arg(qString(state.name), qString(machine.name), detail)});
            };
            const std::string_view hold = state.holdInEffect();
            if (const QString reason = reachability.reasonAgainst(i); !reason.isEmpty())
                warn(Text::tr("never reached"), Text::tr("The state “%1” of “%2” can never be reached: %3."), reason);
            else if (hold.empty() && state.stayInEffect().empty())
                warn(Text::tr("needs a condition"), Text::tr("The state “%1” of “%2” never shows: %3."),
                     Text::tr("it needs a trigger, a condition or a hold to keep it"));
            else if (index == 0 && animationsOf(state).empty())
                warn(Text::tr("plays nothing"), Text::tr("The state “%1” of “%2” plays nothing, so %3."),
                     Text::tr("the character stands in its rest pose"));
            else if (!hold.empty() && hold != holdToEnd && !reachability.fires(i, hold))
                warn(Text::tr("missing event"),
                     Text::tr("The state “%1” of “%2” is held until the event “%3”, which it never fires."),
                     qString(hold));
        }
    }
    for (const Input &input : project.inputs) {
        if (readerOf(project, input).empty())
            warnings.push_back(
                {{}, input.id, Text::tr("unused"), Text::tr("Nothing reads the input “%1”.").arg(qString(input.name))});
    }
    return warnings;
}

} // namespace fliptween::edit
