#pragma once

#include <QString>

#include <string>
#include <unordered_set>

namespace fliptween::web {

double rounded(double value, int decimals = 6);
/// As CSS and SVG read numbers, whatever the locale.
std::string decimal(double value, int decimals = 6);
std::string pixels(double value);

/// A user's name, with U+FFFD for each character that XML and HTML do not allow.
QString markupText(std::string_view name);

/// Gives out CSS identifiers that need no escapes, and that differ in more than case.
class CssNames {
public:
    /// The letters and digits of `wanted`, in any script, with a hyphen for each run of the rest.
    std::string take(std::string_view wanted);

private:
    std::unordered_set<std::string> m_taken;
};

} // namespace fliptween::web
