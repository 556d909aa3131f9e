#include "authoring/edit/states/conditions.h"
#include "authoring/files/text.h"
#include "widgets/common/controls.h"
#include "widgets/common/theme.h"
#include "widgets/inspector/sections.h"
#include "widgets/states/formula_field.h"

namespace fliptween {
namespace {

using edit::Comparison;
using Relation = Comparison::Relation;

/// Any more can still be typed.
constexpr std::size_t mostClauseRows = 6;

Binding<Comparison> comparisonOf(const Binding<std::string> &formula, std::size_t index)
{
    return formula.as<Comparison>(
        [index](const std::string &text) {
            const std::vector<std::string> clauses = edit::clausesOf(text);
            return index < clauses.size() ? edit::comparisonIn(clauses[index]) : std::nullopt;
        },
        [index](std::string &text, const Comparison &comparison) {
            std::vector<std::string> clauses = edit::clausesOf(text);
            clauses.at(index) = edit::clauseOf(comparison);
            text = edit::formulaOf(clauses);
        });
}

std::vector<Relation> relationsFor(const Input &input)
{
    using enum Relation;
    if (input.kind == InputKind::Switch)
        return {On, Off};
    return {Above, AtLeast, Below, AtMost, Equal, Unequal, Beyond, Within};
}

Options relationOptions(const Binding<Comparison> &comparison)
{
    return [comparison](const Project &project, const Selection &selection) {
        const std::optional<Comparison> shown = comparison.get(project, selection);
        const Input *input = shown ? findByName(project.inputs, shown->input) : nullptr;
        if (!input)
            return std::vector<Option>();
        std::vector<Relation> relations = relationsFor(*input);
        if (std::ranges::count(relations, shown->relation) == 0)
            relations.push_back(shown->relation);
        Choices<Relation> choices;
        for (const Relation relation : relations)
            choices.emplace_back(relation, edit::wordsFor(relation));
        return optionsOf(choices, comparison[&Comparison::relation])(project, selection);
    };
}

void addClauseRow(Section &section, const QString &name, const Binding<std::string> &formula, std::size_t index)
{
    Fields &fields = section.fields();
    const QString own = tr("%1 clause %2").arg(name).arg(index + 1);
    const Binding<Comparison> comparison = comparisonOf(formula, index);
    auto *subject = new ElidedLabel(Role::Plain);
    subject->setMinimumWidth(58);
    fields.keepFresh(subject, [=](const Project &project, const Selection &selection) {
        const std::vector<std::string> clauses = edit::clausesOf(formula.get(project, selection).value_or(""));
        const std::optional<Comparison> shown = comparison.get(project, selection);
        if (index < clauses.size())
            subject->setText(shown ? qString(shown->input) : edit::inWords(clauses[index]));
        return index < clauses.size();
    });
    QComboBox *relation = fields.choice(tr("%1 relation").arg(own), relationOptions(comparison));
    relation->setFixedWidth(92);
    NumberField *value =
        fields.number(tr("%1 value").arg(own), {0.25}, comparison.where([](const Project &, const Comparison &shown) {
            return shown.hasValue();
        })[&Comparison::value]);
    value->setFixedWidth(48);
    QToolButton *remove = makeButton("×", tr("Remove this condition"), Role::Flat);
    remove->setAccessibleName(tr("Remove %1").arg(own));
    QObject::connect(remove, &QToolButton::clicked, remove, [&fields, formula, index] {
        fields.document().apply(tr("Remove Condition"), [&](Project &project, Selection &selection) {
            std::vector<std::string> clauses = edit::clausesOf(*formula.get(project, selection));
            clauses.erase(clauses.begin() + static_cast<std::ptrdiff_t>(index));
            formula.set(project, selection, edit::formulaOf(clauses));
        });
    });
    section.addRow({}, {subject, relation, value, remove});
}

void fillConditionMenu(QMenu &menu, Document &document, const Binding<std::string> &formula)
{
    menu.clear();
    qDeleteAll(menu.findChildren<QMenu *>());
    for (const Input &input : document.project().inputs) {
        if (input.kind == InputKind::Trigger || !edit::isIdentifier(input.name))
            continue;
        QMenu *list = input.kind == InputKind::Number ? menu.addMenu(qString(input.name)) : &menu;
        for (const Relation relation : relationsFor(input)) {
            const std::string clause = edit::clauseOf({input.name, relation});
            list->addAction(edit::inWords(clause), &menu, [&document, formula, clause] {
                document.apply(tr("Add Condition"), [&](Project &project, Selection &selection) {
                    std::vector<std::string> clauses = edit::clausesOf(*formula.get(project, selection));
                    clauses.push_back(clause);
                    formula.set(project, selection, edit::formulaOf(clauses));
                });
            });
        }
    }
    if (menu.isEmpty())
        menu.addAction(tr("Add a number or a switch first, with + in the States panel"))->setEnabled(false);
}

} // namespace

FormulaField *addConditionRows(Section &section, const QString &label, const Binding<std::string> &formula,
                               const QString &placeholder, const QString &tip)
{
    Fields &fields = section.fields();
    auto *menu = new QMenu(&section);
    QObject::connect(menu, &QMenu::aboutToShow, menu,
                     [menu, &fields, formula] { fillConditionMenu(*menu, fields.document(), formula); });
    auto *field = new FormulaField(fields, label, formula, placeholder);
    QToolButton *add = makeMenuButton({}, tr("Add a condition to “%1”").arg(label), menu, Role::Flat);
    add->setIcon(theme::icon("plus"));
    section.addRow(label, {field, add}, tip);
    for (std::size_t index = 0; index < mostClauseRows; ++index)
        addClauseRow(section, label, formula, index);
    return field;
}

} // namespace fliptween
