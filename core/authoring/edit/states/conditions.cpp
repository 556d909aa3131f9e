#include "authoring/edit/states/conditions.h"

#include "authoring/files/text.h"
#include "runtime/motion/scanner.h"

#include <QStringList>

#include <map>

namespace fliptween::edit {
namespace {

using Relation = Comparison::Relation;

struct RelationSign {
    Relation relation;
    bool isOfSize;
    std::string_view sign;
};

/// A sign that starts another comes after it.
constexpr auto relationSigns = std::to_array<RelationSign>({
    {Relation::AtLeast, false, ">="},
    {Relation::Above, false, ">"},
    {Relation::AtMost, false, "<="},
    {Relation::Below, false, "<"},
    {Relation::Equal, false, "=="},
    {Relation::Unequal, false, "!="},
    {Relation::AtOrBeyond, true, ">="},
    {Relation::Beyond, true, ">"},
    {Relation::Within, true, "<="},
    {Relation::Inside, true, "<"},
});

std::string_view trimmedText(std::string_view text)
{
    const std::size_t first = text.find_first_not_of(" \t\r\n\f");
    return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(" \t\r\n\f") + 1 - first);
}

/// At each `sign` that is outside all brackets.
std::vector<std::string_view> splitAt(std::string_view formula, std::string_view sign)
{
    std::vector<std::string_view> parts;
    std::size_t start = 0;
    int depth = 0;
    for (std::size_t i = 0; i < formula.size(); ++i) {
        depth += static_cast<int>(formula[i] == '(') - static_cast<int>(formula[i] == ')');
        if (depth == 0 && i >= start && formula.substr(i).starts_with(sign)) {
            parts.push_back(trimmedText(formula.substr(start, i - start)));
            start = i + sign.size();
        }
    }
    parts.push_back(trimmedText(formula.substr(start)));
    return parts;
}

/// What lies inside, if one pair of brackets holds all of it.
std::optional<std::string_view> bracketed(std::string_view text)
{
    int depth = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        depth += static_cast<int>(text[i] == '(') - static_cast<int>(text[i] == ')');
        if (depth == 0)
            return i > 0 && i + 1 == text.size() ? std::optional(text.substr(1, i - 1)) : std::nullopt;
    }
    return std::nullopt;
}

/// False if it meets anything but comparisons and logic.
bool gatherComparisons(std::string_view formula, std::vector<Comparison> &found)
{
    const auto gather = [&](std::string_view part) { return gatherComparisons(part, found); };
    for (const std::string_view sign : {"||", "&&"}) {
        if (const auto parts = splitAt(formula, sign); parts.size() > 1)
            return std::ranges::all_of(parts, gather);
    }
    formula = trimmedText(formula);
    if (const auto inside = bracketed(formula.starts_with('!') ? trimmedText(formula.substr(1)) : formula))
        return gather(*inside);
    if (const auto comparison = comparisonIn(formula)) {
        found.push_back(*comparison);
        return true;
    }
    return formula == "true" || formula == "false";
}

/// `replace` takes each name, and whether a bracket follows it, and gives the text that stands in its place.
template<class Replace>
std::string withNamesReplaced(std::string_view formula, Replace replace)
{
    std::string replaced;
    std::size_t copied = 0;
    for (Scanner in(formula); !in.atEnd();) {
        const std::size_t start = in.position();
        // A number comes first, so that the "e5" of "1e5" is no name.
        if (in.number())
            continue;
        if (const std::string_view name = in.identifier(); name.empty()) {
            in.take(in.peek());
        } else {
            replaced.append(formula.substr(copied, start - copied)).append(replace(name, in.peek() == '('));
            copied = start + name.size();
        }
    }
    return replaced.append(formula.substr(copied));
}

QString clauseInWords(std::string_view clause)
{
    if (const auto inside = bracketed(clause))
        return '(' + inWords(*inside) + ')';
    const std::optional<Comparison> comparison = comparisonIn(clause);
    if (!comparison)
        return qString(clause);
    const QString input = qString(comparison->input);
    if (!comparison->hasValue())
        return comparison->relation == Relation::On ? input : Text::tr("not %1").arg(input);
    const QString words = wordsFor(comparison->relation);
    return input + ' ' + words + (words.endsWith(u'±') ? "" : " ") + qString(numberText(comparison->value));
}

} // namespace

std::vector<std::string> clausesOf(std::string_view formula)
{
    if (trimmedText(formula).empty())
        return {};
    if (splitAt(formula, "||").size() > 1)
        return {std::string(trimmedText(formula))};
    const std::vector<std::string_view> parts = splitAt(formula, "&&");
    return {parts.begin(), parts.end()};
}

std::string formulaOf(const std::vector<std::string> &clauses)
{
    std::string formula;
    for (const std::string &clause : clauses) {
        const bool needsBrackets = clauses.size() > 1 && splitAt(clause, "||").size() > 1;
        formula.append(formula.empty() ? "" : " && ").append(needsBrackets ? "(" : "").append(clause);
        formula.append(needsBrackets ? ")" : "");
    }
    return formula;
}

std::optional<Comparison> comparisonIn(std::string_view clause)
{
    Scanner in(clause);
    const bool isNegated = in.take('!');
    std::string_view input = in.identifier();
    const bool isOfSize = input == "abs" && in.take('(');
    if (isOfSize)
        input = in.identifier();
    if (input.empty() || input == "true" || input == "false" || (isOfSize && !in.take(')')))
        return std::nullopt;
    if (in.atEnd() && !isOfSize)
        return Comparison{std::string(input), isNegated ? Relation::Off : Relation::On};
    const auto *const row = std::ranges::find_if(
        relationSigns, [&](const RelationSign &each) { return each.isOfSize == isOfSize && in.take(each.sign); });
    const std::optional<double> value = row == relationSigns.end() || isNegated ? std::nullopt : in.number();
    return value && in.atEnd() ? std::optional(Comparison{std::string(input), row->relation, *value}) : std::nullopt;
}

std::string clauseOf(const Comparison &comparison)
{
    if (!comparison.hasValue())
        return (comparison.relation == Relation::Off ? "!" : "") + comparison.input;
    const RelationSign &row = *std::ranges::find(relationSigns, comparison.relation, &RelationSign::relation);
    return (row.isOfSize ? "abs(" + comparison.input + ')' : comparison.input) + ' ' + std::string(row.sign) + ' '
           + numberText(comparison.value);
}

std::optional<std::vector<Comparison>> comparisonsIn(std::string_view formula)
{
    std::vector<Comparison> found;
    return gatherComparisons(formula, found) ? std::optional(found) : std::nullopt;
}

bool isIdentifier(std::string_view name)
{
    return !name.empty() && Scanner(name).identifier() == name;
}

std::string withInputRenamed(std::string_view formula, std::string_view from, std::string_view to)
{
    return withNamesReplaced(
        formula, [&](std::string_view name, bool isCalled) { return name == from && !isCalled ? to : name; });
}

std::string withSignsForWords(std::string_view formula, const std::vector<Input> &inputs)
{
    static const std::map<std::string_view, std::string_view> signs{
        {"and", "&&"}, {"or", "||"}, {"not", "!"}, {"above", ">"}, {"below", "<"}};
    return withNamesReplaced(formula, [&](std::string_view name, bool /*isCalled*/) {
        return signs.contains(name) && !findByName(inputs, name) ? signs.at(name) : name;
    });
}

QString wordsFor(Comparison::Relation relation)
{
    switch (relation) {
    case Relation::On: return Text::tr("is on");
    case Relation::Off: return Text::tr("is off");
    case Relation::Above: return Text::tr("above");
    case Relation::AtLeast: return Text::tr("at least");
    case Relation::Below: return Text::tr("below");
    case Relation::AtMost: return Text::tr("at most");
    case Relation::Equal: return Text::tr("is");
    case Relation::Unequal: return Text::tr("is not");
    case Relation::Beyond: return Text::tr("beyond ±");
    case Relation::AtOrBeyond: return Text::tr("at or beyond ±");
    case Relation::Inside: return Text::tr("inside ±");
    case Relation::Within: return Text::tr("within ±");
    }
    return {};
}

QString inWords(std::string_view formula)
{
    QStringList alternatives;
    for (const std::string_view alternative : splitAt(formula, "||")) {
        QStringList clauses;
        for (const std::string_view clause : splitAt(alternative, "&&"))
            clauses << clauseInWords(clause);
        alternatives << clauses.join(Text::tr(" and "));
    }
    return alternatives.join(Text::tr(", or "));
}

QString sourcesInWords(const Machine &machine, const State &state)
{
    QStringList names;
    for (const StateId id : state.from)
        names << qString(findById(machine.states, id)->name);
    if (names.size() < 2)
        return names.join("");
    const QString last = names.takeLast();
    return Text::tr("%1 or %2").arg(names.join(", "), last);
}

QString entryInWords(const Project &project, const Machine &machine, const State &state)
{
    if (&state == &machine.states.back())
        return machine.states.size() > 1 ? Text::tr("otherwise") : Text::tr("always");
    QStringList parts;
    if (state.on)
        parts << Text::tr("on %1").arg(qString(findById(project.inputs, state.on)->name));
    if (!state.when.empty())
        parts << Text::tr("when %1").arg(inWords(state.when));
    if (!state.from.empty())
        parts << Text::tr("from %1").arg(sourcesInWords(machine, state));
    if (!state.after.empty())
        parts << Text::tr("after %1").arg(qString(state.after));
    return parts.isEmpty() ? Text::tr("no condition yet") : parts.join(", ");
}

} // namespace fliptween::edit
