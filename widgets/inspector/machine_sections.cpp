#include "authoring/edit/states/machines.h"
#include "authoring/files/text.h"
#include "authoring/playground/body.h"
#include "runtime/model/names.h"
#include "widgets/inspector/sections.h"
#include "widgets/states/formula_field.h"
#include "widgets/states/state_bindings.h"

namespace fliptween {
namespace {

std::vector<Option> feedOptions(const Project &project, const Selection &selection)
{
    const std::optional<Input> input = selectedInput().get(project, selection);
    if (!input)
        return {};
    Choices<BodyValue> choices{{BodyValue::None, tr("A control")}};
    for (const BodyValue value : bodyValuesFor(input->kind))
        choices.emplace_back(value, tr("The body's %1").arg(qString(nameOf(value))));
    return optionsOf(choices, selectedInput().as<BodyValue>(bodyValueOf, feedBy))(project, selection);
}

void addInputSection(InspectorPage &page)
{
    const Binding<Input> input = selectedInput();
    const auto valueOf = [input](InputKind kind) {
        return input.where([kind](const Project &, const Input &shown) { return shown.kind == kind; })[&Input::value];
    };
    Section &section = page.add(tr("Input"));
    section.text(tr("Name"),
                 {input[&Input::name].get, [](Project &project, const Selection &selection, const std::string &name) {
                      edit::renameInput(project, selection.input, name);
                  }});
    section.choice<InputKind>(
        tr("Kind"),
        {{InputKind::Number, tr("Number")}, {InputKind::Switch, tr("Switch")}, {InputKind::Trigger, tr("Trigger")}},
        {input[&Input::kind].get, [](Project &project, const Selection &selection, InputKind kind) {
             edit::setInputKind(project, selection.input, kind);
         }});
    section.number(tr("Starts at"), {}, valueOf(InputKind::Number));
    section.check(tr("Starts on"), valueOf(InputKind::Switch).cast<bool>());
    section.number(tr("Pending for"), NumberSpec::seconds(), valueOf(InputKind::Trigger),
                   tr("How long a press that comes too early waits for a state to take it"));
    section.choice(tr("Set by"), feedOptions,
                   tr("In Interact: the body that the arrow keys move, or a button or slider under the stage"));
}

void addMachineSection(InspectorPage &page)
{
    const Binding<Machine> machine = selectedMachine();
    const auto isFirst = [](const Project &project, const Machine &shown) {
        return project.machines.front().id == shown.id;
    };
    const Binding<Machine> further =
        machine.where([isFirst](const Project &project, const Machine &shown) { return !isFirst(project, shown); });
    // An empty x stands for no facing.
    const Binding<std::string> facingX = machine[&Machine::facing].as<std::string>(
        [](const std::optional<MachineFacing> &facing) { return facing ? facing->x : ""; },
        [](std::optional<MachineFacing> &facing, const std::string &x) {
            facing = x.empty() ? std::nullopt : std::optional(facing.value_or(MachineFacing()));
            if (facing)
                facing->x = x;
        });
    const Binding<MachineFacing> facing = present(machine[&Machine::facing]);

    Section &section = page.add(tr("Machine"));
    section.addRow(tr("Name"), {page.fields.text(tr("Machine name"), machine[&Machine::name])});
    section.choice<bool>(
        tr("Mixing"), {{false, tr("Replaces")}, {true, tr("Adds")}}, further[&Machine::add],
        tr("It replaces only the properties that its animation drives, or adds its difference from the rest pose"));
    section.addRow(tr("Facing x"), {new FormulaField(page.fields, tr("Facing x"), facingX, tr("does not turn"))},
                   tr("Above 0 it faces right, and below 0 left. At 0 it keeps its last direction."));
    section.addRow(tr("Facing y"), {new FormulaField(page.fields, tr("Facing y"), facing[&MachineFacing::y], "0")},
                   tr("For compasses: above 0 it faces south, down the screen"));
    section.choice<MachineFacing::Art>(
        tr("Art looks"), {{MachineFacing::Art::Right, tr("Right")}, {MachineFacing::Art::Left, tr("Left")}},
        facing[&MachineFacing::art], tr("The character is mirrored while it goes the other way"));
}

void addPlaygroundSection(InspectorPage &page)
{
    const Binding<Playground> playground{
        [](const Project &project, const Selection &) {
            return project.machines.empty() ? std::nullopt : std::optional(playgroundOf(project));
        },
        [](Project &project, Selection &, const Playground &settings) { project.playground = settings; }};
    const auto jumps = [](const Project &, const Playground &shown) {
        return shown.body == Playground::Body::Platformer;
    };
    Section &section = page.add(tr("Playground"));
    section.choice<Playground::Body>(
        tr("Body"), {{Playground::Body::Platformer, tr("Platformer")}, {Playground::Body::TopDown, tr("Top-down")}},
        playground[&Playground::body],
        tr("What the arrow keys move in Interact. It sets the inputs named speed, vx, vy, grounded and jump, or those "
           "that choose it under “Set by”."));
    section.number(tr("Run speed"), {1, tr(" px/s"), 1}, playground[&Playground::speed]);
    section.number(tr("Jump height"), {0.5, tr(" px"), 1}, playground.where(jumps)[&Playground::jump]);
}

} // namespace

void addMachineSections(InspectorPage &page)
{
    page.add(tr("No states yet"))
        .remark({}, {[](const Project &project, const Selection &) -> std::optional<QString> {
                         return project.machines.empty()
                                    ? tr("Start with the States menu, or with the States tab beside the stage.")
                                    : QString();
                     },
                     {}});
    addInputSection(page);
    addMachineSection(page);
    addPlaygroundSection(page);
}

} // namespace fliptween
