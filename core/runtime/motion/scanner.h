#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace fliptween {

/// Reads the tokens that eases, formulas and paths share. Independent of the locale.
class Scanner {
public:
    explicit Scanner(std::string_view text) : m_text(text) {}

    /// These skip white space first.
    bool atEnd();
    char peek();
    bool take(char wanted);
    void expect(char wanted);
    /// Letters, then letters, digits and any of `also`.
    std::string_view word(std::string_view also = {});
    /// The name of an input or a function: letters of any script and `_`, then digits too.
    std::string_view identifier();
    /// Takes all of `wanted`, or nothing.
    bool take(std::string_view wanted);
    std::optional<double> number();
    double expectNumber();

    /// Takes `wanted` only if no white space comes before it.
    bool takeAdjacent(char wanted);
    std::size_t position() const { return m_position; }
    std::string_view since(std::size_t start) const;

    /// Throws Error with the cause and the present column.
    [[noreturn]] void fail(const std::string &cause) const;

private:
    char at(std::size_t index) const { return index < m_text.size() ? m_text[index] : '\0'; }
    std::size_t skipDigits(std::size_t index) const;

    std::string_view m_text;
    std::size_t m_position = 0;
};

/// The shortest text that reads back as `value`.
std::string numberText(double value);
std::string inQuotes(std::string_view name);
std::string asciiLower(std::string_view text);

} // namespace fliptween
