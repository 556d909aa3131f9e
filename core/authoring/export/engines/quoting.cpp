#include "authoring/export/engines/quoting.h"

#include <QList>

namespace fliptween {
namespace {

QString digitsOf(char32_t number, int base, int width)
{
    return QString::number(number, base).rightJustified(width, '0');
}

/// Each has a fixed width or an end, so that a digit after it stays a digit.
QString escapeOf(CodeLanguage language, char32_t character)
{
    using enum CodeLanguage;
    const QString text = QString::fromUcs4(&character, 1);
    QString escape;
    switch (language) {
    case C:
    case Cpp:
    case Lua:
        for (const char byte : text.toUtf8())
            escape += '\\' + digitsOf(static_cast<unsigned char>(byte), language == Lua ? 10 : 8, 3);
        return escape;
    case GdScript:
        for (const QChar unit : text)
            escape += "\\u" + digitsOf(unit.unicode(), 16, 4);
        return escape;
    case JavaScript:
    case Rust: break;
    }
    return "\\u{" + digitsOf(character, 16, 1) + '}';
}

} // namespace

QString quotedIn(CodeLanguage language, const QString &text)
{
    using enum CodeLanguage;
    const char quote = language == JavaScript || language == Lua ? '\'' : '"';
    // In C, two question marks can start a trigraph.
    const QString special = QString(quote) + '\\' + (language == C || language == Cpp ? "?" : "");
    QString literal(quote);
    for (const char32_t character : text.toUcs4()) {
        const QString own = QString::fromUcs4(&character, 1);
        if (special.contains(own))
            literal += '\\' + own;
        else if (QChar::isPrint(character) && (character == ' ' || !QChar::isSpace(character)))
            literal += own;
        else
            literal += escapeOf(language, character);
    }
    return literal + quote;
}

} // namespace fliptween
