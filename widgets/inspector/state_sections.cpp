#include "authoring/edit/states/conditions.h"
#include "authoring/edit/states/machines.h"
#include "authoring/edit/states/state_warnings.h"
#include "authoring/files/text.h"
#include "widgets/common/controls.h"
#include "widgets/inspector/sections.h"
#include "widgets/states/blend_line.h"
#include "widgets/states/compass_rose.h"
#include "widgets/states/formula_field.h"
#include "widgets/states/state_bindings.h"
#include "widgets/workspace/workspace.h"

namespace fliptween {
namespace {

bool isLastState(const Project &project, const State &state)
{
    return project.machineOf(state.id)->states.back().id == state.id;
}

/// The last state has no conditions, and always stays.
Binding<State> conditionalState()
{
    return selectedState().where(
        [](const Project &project, const State &state) { return !isLastState(project, state); });
}

/// As `optionsOf`, for choices that depend on the project and the selected state.
template<class T, class ChoicesFor>
Options optionsOfState(const Binding<T> &binding, ChoicesFor choicesFor)
{
    return [=](const Project &project, const Selection &selection) {
        const std::optional<State> state = selectedState().get(project, selection);
        return state ? optionsOf<T>(choicesFor(project, *state), binding)(project, selection) : std::vector<Option>();
    };
}

/// Adds a choice for each event of these states, and for `present` even if none fires it.
void addEventChoices(Choices<std::string> &choices, const Document &document, const std::vector<StateId> &states,
                     std::string_view present, const QString &words)
{
    std::set<std::string> names{std::string(present)};
    for (const StateId id : states) {
        for (std::string &name :
             edit::eventsOf(document.compiled(), *findById(document.project().machineOf(id)->states, id)))
            names.insert(std::move(name));
    }
    for (const std::string &name : names) {
        if (std::ranges::count(choices, name, &Choices<std::string>::value_type::first) == 0)
            choices.emplace_back(name, words.arg(qString(name)));
    }
}

void fillSourceMenu(QMenu &menu, Document &document)
{
    const Binding<std::vector<StateId>> from = selectedState()[&State::from];
    const std::vector<StateId> sources = *from.get(document.project(), document.selection());
    const auto addChoice = [&](const QString &text, bool isOn, const std::vector<StateId> &result) {
        QAction *choice = menu.addAction(text, &menu, [&document, from, result] {
            document.apply(tr("Change From"),
                           [&](Project &project, Selection &selection) { from.set(project, selection, result); });
        });
        choice->setCheckable(true);
        choice->setChecked(isOn);
    };
    menu.clear();
    addChoice(tr("Any state"), sources.empty(), {});
    menu.addSeparator();
    for (const State &state : document.project().machineOf(document.selection().state)->states) {
        std::vector<StateId> toggled = sources;
        const bool isOn = std::erase(toggled, state.id) > 0;
        if (!isOn)
            toggled.push_back(state.id);
        addChoice(qString(state.name).replace('&', "&&"), isOn, toggled);
    }
}

void addSourceRow(Section &section)
{
    Document &document = section.fields().document();
    auto *menu = new QMenu(&section);
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, &document] { fillSourceMenu(*menu, document); });
    const QString tip = tr("The states that it can follow");
    QToolButton *button = makeMenuButton({}, tip, menu);
    button->setAccessibleName(tr("From"));
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    section.fields().keepFresh(button, [button](const Project &project, const Selection &selection) {
        const std::optional<State> state = conditionalState().get(project, selection);
        const QString words = state && !state->from.empty()
                                  ? edit::sourcesInWords(*project.machineOf(state->id), *state)
                                  : tr("Any state");
        button->setText(QString(words).replace('&', "&&"));
        return state.has_value();
    });
    section.addRow(tr("From"), {button}, tip);
}

void addEntrySection(InspectorPage &page)
{
    const Document &document = page.workspace.document;
    Section &section = page.add(tr("State"));
    section.text(tr("Name"), selectedState()[&State::name]);
    section.remark(
        {}, described(selectedState().where(isLastState), [](const State &) {
            return tr("The last state has no conditions. The machine starts in it, and it plays when no other does.");
        }));
    QLabel *warning = makeLabel({}, Role::Warning);
    warning->setAccessibleName(tr("State warning"));
    warning->setWordWrap(true);
    warning->setMinimumWidth(1);
    page.fields.keepFresh(warning, [warning, &workspace = page.workspace](const Project &, const Selection &selection) {
        const auto &warnings = workspace.stateWarnings();
        const auto own = std::ranges::find(warnings, selection.state, &edit::StateWarning::state);
        warning->setText(selection.state && own != warnings.end() ? own->sentence : QString());
        return !warning->text().isEmpty();
    });
    section.addRow({}, {warning});

    const Binding<State> state = conditionalState();
    section.choice(tr("On"),
                   optionsOfState(state[&State::on],
                                  [](const Project &project, const State &) {
                                      Choices<InputId> triggers{{{}, tr("No trigger")}};
                                      for (const Input &input : project.inputs) {
                                          if (input.kind == InputKind::Trigger)
                                              triggers.emplace_back(input.id, qString(input.name));
                                      }
                                      return triggers;
                                  }),
                   tr("A trigger that must be pending. Entering uses it up."));
    addConditionRows(section, tr("When"), state[&State::when], tr("no condition"),
                     tr("What must be true of the inputs. Type it, or press +."));
    addSourceRow(section);
    section.choice(tr("After"),
                   optionsOfState(state[&State::after],
                                  [&document](const Project &project, const State &own) {
                                      std::vector<StateId> sources = own.from;
                                      for (const State &any :
                                           own.from.empty() ? project.machineOf(own.id)->states : std::vector<State>())
                                          sources.push_back(any.id);
                                      Choices<std::string> events{{"", tr("No event")}};
                                      addEventChoices(events, document, sources, own.after, "%1");
                                      return events;
                                  }),
                   tr("An event that the present state must have passed, such as the moment when a combo may go on"));
}

void addStaySection(InspectorPage &page)
{
    const Document &document = page.workspace.document;
    Section &section = page.add(tr("Stay"));
    const Binding<std::string> hold =
        conditionalState().as<std::string>([](const State &state) { return std::string(state.holdInEffect()); },
                                           [](State &state, const std::string &wanted) {
                                               state.hold.reset();
                                               if (state.holdInEffect() != wanted)
                                                   state.hold = wanted;
                                           });
    section.choice(tr("Hold"),
                   optionsOfState(hold,
                                  [&document](const Project &, const State &own) {
                                      Choices<std::string> holds{{"", tr("No hold")},
                                                                 {std::string(holdToEnd), tr("To its end")}};
                                      addEventChoices(holds, document, {own.id}, own.holdInEffect(), tr("Until %1"));
                                      return holds;
                                  }),
                   tr("While it is held it keeps lower states out, and does not turn. Higher states still cut in."));
    FormulaField *stay =
        addConditionRows(section, tr("While"), conditionalState()[&State::stay], {},
                         tr("It stays while this is true. A looser test than “When” stops it from flickering."));
    QObject::connect(&page.fields, &Fields::refreshed, stay, [stay, &document] {
        const std::optional<State> state = selectedState().get(document.project(), document.selection());
        stay->line().setPlaceholderText(state && !state->on && !state->when.empty() ? tr("as “When”")
                                                                                    : tr("only held"));
    });
}

/// What the selected motion can be. `nothing` names the empty one.
std::vector<Option> motionOptions(const Project &shown, const StateMotion *current, const QString &nothing,
                                  const std::function<void(Project &, Selection &, const StateMotion &)> &set)
{
    std::vector<Option> options;
    const auto offer = [&](const QString &text, AnimationId id) {
        options.push_back({text, current && *current == StateMotion(id),
                           [set, id](Project &project, Selection &selection) { set(project, selection, id); }});
    };
    offer(nothing, {});
    for (const Animation &animation : shown.animations)
        offer(qString(animation.name), animation.id);
    options.push_back({tr("A blend"), current && std::holds_alternative<Blend>(*current),
                       [set](Project &project, Selection &selection) {
                           set(project, selection, edit::asBlend(project, *selectedMotion().get(project, selection)));
                       }});
    return options;
}

std::vector<Option> playOptions(const Project &shown, const Selection &picked)
{
    const std::optional<State> state = selectedState().get(shown, picked);
    if (!state)
        return {};
    std::vector<Option> options =
        motionOptions(shown, std::get_if<StateMotion>(&state->play), tr("Nothing"),
                      [](Project &project, const Selection &selection, const StateMotion &motion) {
                          edit::stateOf(project, selection.state).play = motion;
                      });
    options.push_back(
        {tr("A compass"), std::holds_alternative<Compass>(state->play),
         [](Project &project, const Selection &selection) { edit::makeCompass(project, selection.state); }});
    return options;
}

std::vector<Option> pointOptions(const Project &shown, const Selection &picked)
{
    const std::optional<Compass> compass = holding<Compass>(selectedState()[&State::play]).get(shown, picked);
    if (!compass)
        return {};
    const std::size_t other = mirroredPoint(picked.compassPoint);
    const QString nothing = other != picked.compassPoint && compass->has(other)
                                ? tr("%1, mirrored").arg(nameOfPoint(other))
                                : tr("The nearest");
    return motionOptions(shown, &compass->points[picked.compassPoint], nothing, selectedMotion().set);
}

void addPlaySection(InspectorPage &page)
{
    Fields &fields = page.fields;
    const Binding<State> state = selectedState();
    const Binding<Compass> compass = holding<Compass>(state[&State::play]);
    const Binding<Blend> blend = holding<Blend>(selectedMotion());
    Section &section = page.add(tr("Play"));
    section.choice(tr("Plays"), playOptions,
                   tr("An animation, a blend of several along a number, or a compass of directions"));

    auto *rose = new CompassRose(page.workspace);
    fields.keepFresh(rose, [compass](const Project &project, const Selection &selection) {
        return compass.get(project, selection).has_value();
    });
    section.addRow({}, {rose});
    QLabel *point = makeLabel({});
    point->setFixedWidth(Section::labelWidth);
    fields.keepFresh(point, [point, compass](const Project &project, const Selection &selection) {
        point->setText(nameOfPoint(selection.compassPoint));
        return compass.get(project, selection).has_value();
    });
    section.addRow({}, {point, fields.choice(tr("Direction"), pointOptions)});

    section.addRow(tr("Blend by"), {new FormulaField(fields, tr("Blend by"), blend[&Blend::by], {})},
                   tr("The number that picks a place on the line. The two animations beside it mix, in step."));
    auto *line = new BlendLine(page.workspace);
    fields.keepFresh(line, [blend](const Project &project, const Selection &selection) {
        return blend.get(project, selection).has_value();
    });
    section.addRow({}, {line});

    section.addRow(tr("Speed"), {new FormulaField(fields, tr("Speed"), state[&State::speed], "1")},
                   tr("How fast it plays, such as abs(speed) / 80 to keep feet from sliding"));
    section.check(tr("Own fade"), isPresent(state[&State::fade], 0.1),
                  tr("Gives this state its own fade, instead of its animation's"));
    section.number(tr("Fade in"), NumberSpec::seconds(), present(state[&State::fade]));
    section.addRow(tr("Sync"), {fields.text(tr("Sync"), state[&State::sync], tr("none"))},
                   tr("States with the same word here hand over their place in the cycle, so that the legs keep step"));
}

} // namespace

void addStateSections(InspectorPage &page)
{
    addEntrySection(page);
    addStaySection(page);
    addPlaySection(page);
}

} // namespace fliptween
