#include "runtime/motion/scanner.h"

#include <fliptween/error.h>

#include <array>
#include <charconv>
#include <cmath>
#include <locale>
#include <sstream>

namespace fliptween {
namespace {

bool isDigit(char c)
{
    return c >= '0' && c <= '9';
}

bool isLetter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

} // namespace

bool Scanner::atEnd()
{
    peek();
    return m_position == m_text.size();
}

char Scanner::peek()
{
    m_position = std::min(m_text.find_first_not_of(" \t\r\n\f", m_position), m_text.size());
    return at(m_position);
}

bool Scanner::take(char wanted)
{
    peek();
    return takeAdjacent(wanted);
}

bool Scanner::takeAdjacent(char wanted)
{
    if (at(m_position) != wanted)
        return false;
    ++m_position;
    return true;
}

void Scanner::expect(char wanted)
{
    if (!take(wanted))
        fail(std::string("expected \"") + wanted + '"');
}

std::string_view Scanner::word(std::string_view also)
{
    if (!isLetter(peek()))
        return {};
    const std::size_t start = m_position;
    while (isLetter(at(m_position)) || isDigit(at(m_position)) || also.find(at(m_position)) != std::string_view::npos)
        ++m_position;
    return since(start);
}

std::string_view Scanner::identifier()
{
    // Every byte of a character beyond ASCII has its top bit set.
    const auto starts = [](char c) { return isLetter(c) || c == '_' || static_cast<unsigned char>(c) >= 0x80; };
    peek();
    const std::size_t start = m_position;
    while (starts(at(m_position)) || (m_position > start && isDigit(at(m_position))))
        ++m_position;
    return since(start);
}

bool Scanner::take(std::string_view wanted)
{
    peek();
    const bool isThere = m_text.substr(m_position).starts_with(wanted);
    m_position += isThere ? wanted.size() : 0;
    return isThere;
}

std::size_t Scanner::skipDigits(std::size_t index) const
{
    while (isDigit(at(index)))
        ++index;
    return index;
}

std::optional<double> Scanner::number()
{
    const auto skipSign = [this](std::size_t i) { return at(i) == '+' || at(i) == '-' ? i + 1 : i; };
    peek();
    const std::size_t digits = skipSign(m_position);
    std::size_t end = skipDigits(digits);
    if (at(end) == '.' && isDigit(at(end + 1)))
        end = skipDigits(end + 1);
    if (end == digits)
        return std::nullopt;
    if ((at(end) == 'e' || at(end) == 'E') && isDigit(at(skipSign(end + 1))))
        end = skipDigits(skipSign(end + 1));

    // Apple's library has no from_chars for doubles.
    std::istringstream stream{std::string(m_text.substr(m_position, end - m_position))};
    stream.imbue(std::locale::classic());
    double value = 0;
    if (!(stream >> value) || std::abs(value) > 1e15)
        fail("the number is too large");
    m_position = end;
    return value;
}

double Scanner::expectNumber()
{
    if (const auto value = number())
        return *value;
    fail("expected a number");
}

std::string_view Scanner::since(std::size_t start) const
{
    return m_text.substr(start, m_position - start);
}

void Scanner::fail(const std::string &cause) const
{
    if (m_position >= m_text.size())
        throw Error(cause + " at the end");
    throw Error(cause + " at character " + std::to_string(m_position + 1));
}

std::string numberText(double value)
{
    std::array<char, 40> buffer{};
    char *const first = buffer.data();
    const double size = std::abs(value);
    const bool plain = size == 0 || (size >= 1e-6 && size < 1e15);
    // Adding 0 turns -0 into 0, so that equal numbers give equal text.
    const auto result = std::to_chars(first, first + buffer.size(), value + 0.0,
                                      plain ? std::chars_format::fixed : std::chars_format::scientific);
    return {first, result.ptr};
}

std::string inQuotes(std::string_view name)
{
    return '"' + std::string(name) + '"';
}

std::string asciiLower(std::string_view text)
{
    std::string result(text);
    for (char &c : result) {
        if (c >= 'A' && c <= 'Z')
            c = static_cast<char>(c - 'A' + 'a');
    }
    return result;
}

} // namespace fliptween
