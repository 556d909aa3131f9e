#pragma once

#include "runtime/model/project.h"

#include <QString>

// The text of a machine's formulas, taken apart for menus and put into plain words.

namespace fliptween::edit {

/// A condition on one input, such as menus build.
struct Comparison {
    /// The first two are a switch's. The last four compare the input's size, whatever its sign.
    enum class Relation { On, Off, Above, AtLeast, Below, AtMost, Equal, Unequal, Beyond, AtOrBeyond, Inside, Within };

    std::string input;
    Relation relation = Relation::On;
    double value = 0;

    bool hasValue() const { return relation != Relation::On && relation != Relation::Off; }
    bool operator==(const Comparison &) const = default;
};

/// The clauses that must all hold: the parts between the outermost `&&`s. None for an empty formula.
std::vector<std::string> clausesOf(std::string_view formula);
std::string formulaOf(const std::vector<std::string> &clauses);

/// Absent if the clause is anything else.
std::optional<Comparison> comparisonIn(std::string_view clause);
std::string clauseOf(const Comparison &comparison);
/// Every comparison in a formula that is only comparisons under `!`, `&&`, `||` and brackets. Absent for any other.
std::optional<std::vector<Comparison>> comparisonsIn(std::string_view formula);

/// Whether a formula can spell it.
bool isIdentifier(std::string_view name);
/// With `to` wherever it reads the input `from`.
std::string withInputRenamed(std::string_view formula, std::string_view from, std::string_view to);

/// With `&&`, `||`, `!`, `>` and `<` for "and", "or", "not", "above" and "below", unless an input has that name.
std::string withSignsForWords(std::string_view formula, const std::vector<Input> &inputs);

/// Such as "at most".
QString wordsFor(Comparison::Relation relation);
/// Such as "not grounded and vy below 0". What has no words stays a formula.
QString inWords(std::string_view formula);
/// All that it takes to enter the state.
QString entryInWords(const Project &project, const Machine &machine, const State &state);
/// The states that it can be entered from, as in "idle or run".
QString sourcesInWords(const Machine &machine, const State &state);

} // namespace fliptween::edit
