#include "authoring/export/web/web_text.h"

#include "authoring/edit/names.h"
#include "authoring/files/text.h"
#include "runtime/motion/scanner.h"

#include <QRegularExpression>

namespace fliptween::web {

double rounded(double value, int decimals)
{
    const double perUnit = std::pow(10, decimals);
    return std::round(value * perUnit) / perUnit + 0.0;
}

std::string decimal(double value, int decimals)
{
    return numberText(rounded(value, decimals));
}

std::string pixels(double value)
{
    return rounded(value) == 0 ? "0" : decimal(value) + "px";
}

QString markupText(std::string_view name)
{
    static const QRegularExpression forbidden(R"([\x00-\x08\x0b-\x1f\x7f-\x9f\x{fffe}\x{ffff}])");
    return qString(name).replace(forbidden, QChar(QChar::ReplacementCharacter));
}

std::string CssNames::take(std::string_view wanted)
{
    static const QRegularExpression gaps(R"([^\p{L}\p{M}\p{N}_]+)");
    QString name = qString(wanted).split(gaps, Qt::SkipEmptyParts).join('-');
    if (name.isEmpty() || name.front().isDigit())
        name.prepend('_');
    return edit::freeName(name.toStdString(),
                          [this](const std::string &free) { return !m_taken.insert(asciiLower(free)).second; });
}

} // namespace fliptween::web
